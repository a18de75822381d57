// A three.js scene with Alpenglow's building meshes, daylight, sky and fog.
import { BuildingMeshBuilder, unpackMesh } from '@alpenglow/buildings';
import { Atmosphere, FOG_GLSL } from '@alpenglow/fog-sky';
import { Gpu, type Texture } from '@alpenglow/gl';
import { LIGHT_GLSL, lightUniforms } from '@alpenglow/lighting';
import { View } from '@alpenglow/projection';
import { resolveEnvironment } from '@alpenglow/style';
import * as THREE from 'three';
import { followSlider } from './hour-slider.ts';

const center: [number, number] = [11.39, 47.27];
const [width, height] = [innerWidth, innerHeight];
const camera = { center, zoom: 15.5, bearing: -65, pitch: 82 };
const view = new View(camera, { width, height, curvature: 0 });

function town(): THREE.BufferGeometry {
  const builder = new BuildingMeshBuilder({ extent: 1024 });
  for (let lot = 0; lot < 256; lot++) {
    const [x, y] = [64 * (lot % 16) + 8, 64 * (lot >> 4) + 8];
    const outline = [x, y, x + 40, y, x + 40, y + 18, x + 18, y + 18, x + 18, y + 40, x, y + 40];
    const top = 8 + Math.round(70 * Math.sin(lot * lot) ** 8);
    builder.add([[outline]], { paint: top, group: 0, height: top });
  }
  const mesh = builder.finish();
  const { positions, normals } = unpackMesh(mesh, { metresPerUnit: 1, heightOf: (top) => top });
  return new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(mesh.indices, 1))
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .translate(-512, 512, 0);
}

const material = new THREE.ShaderMaterial({
  uniforms: { u_matrix: { value: [...view.matrix] }, u_eye: { value: view.eye } },
  vertexShader: /* glsl */ `${LIGHT_GLSL}
    uniform mat4 u_matrix;
    out vec3 v_position;
    out vec3 v_color;
    void main() {
      v_position = position;
      bool isGround = position.z == 0.0 && normal.z > 0.0;
      vec3 paint = isGround ? vec3(0.68, 0.76, 0.58) : vec3(0.85);
      v_color = applyRadiance(paint, solidRadiance(normal, vec3(0.0, 0.0, 1.0), 1.0), 0.0);
      gl_Position = u_matrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `${FOG_GLSL}
    uniform vec3 u_eye;
    in vec3 v_position;
    in vec3 v_color;
    void main() {
      gl_FragColor = mixFog(vec4(v_color, 1.0), fogAt(v_position - u_eye, v_position.z));
    }`,
});

const scene = new THREE.Scene();
for (const geometry of [town(), new THREE.PlaneGeometry(4 * view.far, 4 * view.far)]) {
  scene.add(Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false }));
}
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(width, height);
document.querySelector('#view')!.append(renderer.domElement);
const gpu = new Gpu(renderer.getContext() as WebGL2RenderingContext);
const atmosphere = new Atmosphere(gpu);
const skyTable = new THREE.ExternalTexture((atmosphere.fogUniforms.u_skyTable as Texture).handle);

followSlider((date) => {
  const environment = resolveEnvironment({ sun: { date } }, { center });
  atmosphere.update({ view, center, ...environment });
  const light = lightUniforms(environment.light!, environment.sun!);
  const uniforms = { ...light, ...atmosphere.fogUniforms, u_skyTable: skyTable };
  for (const [name, value] of Object.entries(uniforms)) {
    (material.uniforms[name] ??= { value }).value = value;
  }
  // Each library must be told that the other has used the context.
  renderer.resetState();
  renderer.render(scene, new THREE.PerspectiveCamera());
  gpu.forgetState();
  atmosphere.drawSky();
});
