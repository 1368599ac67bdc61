# Stock materials together under real lights. See it with: matc preview materials/scenes/pond.yaml
size: [1280, 560]
samples: 4
clearColor: "#1b2030"
camera: {position: [0, 2.3, 7.2], target: [0, 0.55, 0], fieldOfView: 27}

lights:
  - {type: ambient, color: [0.2, 0.22, 0.3]}
  - {type: directional, color: [1, 0.95, 0.85], intensity: 0.9, direction: [0.5, -0.7, -0.6]}
  - {type: point, color: [1, 0.45, 0.2], intensity: 2, position: [1.9, 0.5, 1.2], range: 3}

nodes:
  - {type: mesh, mesh: plane, material: "stock:water", scaleX: 5.4, scaleZ: 2.8}
  - {type: mesh, mesh: cylinder, material: "stock:normal-mapped", position: [0, -0.05, 0], scale: 1.1, scaleY: 0.6,
     uniforms: {u_tiling: [2, 0.5]}}
  - {type: mesh, mesh: sphere, material: "stock:pbr", position: [0, 1.1, 0], scale: 0.68}
  - {type: mesh, mesh: torus, material: "stock:toon", position: [-2.6, 0.15, 0.4], scale: 0.8, rotation3D: [18, 0, 8]}
  - {type: mesh, mesh: sphere, material: "stock:stencil-mask", position: [-1.45, 0.85, -1], scale: 0.65}
  - {type: mesh, mesh: sphere, material: "stock:pbr#copper", position: [2.6, 0.4, -0.5], scale: 0.68}
  - {type: mesh, mesh: sphere, material: "stock:glass", position: [1.55, 0.5, 0.9], scale: 0.58}
