/** Calls `show` now, and whenever the page's slider picks another time on a midsummer day. */
export function followSlider(show: (date: Date) => void): void {
  const slider = document.querySelector('input')!;
  const update = (): void => show(new Date(Date.UTC(2027, 5, 21) + slider.valueAsNumber * 3.6e6));
  slider.addEventListener('input', update);
  update();
}
