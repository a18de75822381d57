export const SKY = {
  type: 'atmosphere',
  quality: 'medium',
  atmosphereColor: [1, 1, 1, 1],
  haloColor: [1, 1, 1, 1],
  luminance: 1,
  sunIntensity: 10,
  sunDisc: true,
  skyColor: [0.2, 0.4, 0.8, 1],
  horizonColor: [0.8, 0.8, 1, 1],
  groundColor: [0, 0, 0, 0],
  horizonBlend: 12,
};

export const FOG = {
  highColor: [0, 0, 0, 0],
  spaceColor: [0, 0, 0, 0],
  range: [1.2, 24],
  horizonBlend: 12 / 90,
  verticalRange: [0, 0],
  starIntensity: 0.6,
};
