/** A WebGPU renderer in which every light casts a shadow. 2D walls are in `lampgrid/walls`. */

export type { LoadOptions, Progress } from "./download.js";
export { LampgridError, type Failure } from "./error.js";
export type { Bounds, Camera, DrawOptions, Fog, Frame, Light, LightId, Size, Vec3 } from "./records.js";
export { Renderer } from "./renderer.js";
export { Scene } from "./scene.js";
