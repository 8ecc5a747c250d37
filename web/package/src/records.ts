/** Plain values. As in glTF, y is up, lengths are metres, angles are radians and colours are linear RGB. */

export type Vec3 = readonly [x: number, y: number, z: number];

/** In pixels. */
export type Size = readonly [width: number, height: number];

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export interface Camera {
  position: Vec3;
  /** A point that it faces. */
  target: Vec3;
  /** By default +y. */
  up?: Vec3;
  /** The whole vertical field of view, by default 0.8. */
  fovY?: number;
  /** In place of `fovY`, half of the height that an orthographic camera sees. */
  halfHeight?: number;
  /** By default a thousandth of the way to the target. */
  near?: number;
  /** By default it sees without end. */
  far?: number;
}

/** Names a light of one scene. No other light of that scene ever gets the same. */
export type LightId = number;

export interface Light {
  kind: "point" | "spot" | "directional" | "rectangle" | "disc" | "sphere" | "tube";
  position: Vec3;
  /** The way that a spot, a panel or a sun shines, and a tube lies. It may have any length but 0. */
  direction: Vec3;
  color: Vec3;
  /** Candela for a point or a spot, lux for a directional light, and cd/m² for the others. */
  intensity: number;
  /** Where it has faded to nothing. `null` is endless, and slower. */
  range: number | null;
  /** That of a disc, sphere or tube. For a point, a spot or, as an angle, a sun, above 0 softens its shadows. */
  radius: number;
  castsShadow: boolean;
  /** The half-angle at which a spot starts to fade, by default 0. */
  innerAngle?: number;
  /** The half-angle at which a spot is gone, by default π/4. */
  outerAngle?: number;
  /** A rectangle's width runs as nearly along this as it can. */
  right?: Vec3;
  /** A rectangle's, by default 1. */
  width?: number;
  /** A rectangle's, by default 1. */
  height?: number;
  /** A tube's, by default 1. */
  length?: number;
}

export interface Fog {
  /** The share of light that it takes out of a ray, a metre. */
  density: number;
  /** The share of that which it scatters, by default all. */
  color?: Vec3;
  /** From -0.95 to 0.95. Above the default of 0, it glows most around a light that the camera faces. */
  anisotropy?: number;
  /** It ends this far from the camera, by default 50. */
  range?: number;
  /** The y up to which it has its whole density, by default 0. */
  baseHeight?: number;
  /** Above its base it thins by a factor of e over each such height. By default it is even. */
  falloffHeight?: number;
}

export interface DrawOptions {
  /** The canvas takes this size when the frame is shown, and so never flickers. By default it keeps its own. */
  size?: Size;
  /** By default the scene's own. */
  camera?: Camera;
  /** EV100; higher is darker. By default it is the scene's, or else metered. */
  exposure?: number;
  /** Samples a pixel, from 1, the default, to 256. */
  samples?: number;
  /** `"fast"` may miss a shadow that is a pixel wide. The default is `"exact"`. */
  quality?: "exact" | "fast";
  /** Bounce light, which is corrected a little in every frame; see {@link Frame.framesToSettle}. */
  bounce?: boolean;
  /** Whether smooth surfaces show the lit scene. */
  reflections?: boolean;
  /** Whether overlapping meshes that stand still share one tree, for a longer first frame and faster ones after it. They do by default. */
  flatten?: boolean;
  /** About how many patches of bounce light span the picture's height: from 4 to 128, by default 46. */
  patchRows?: number;
  /** The most columns of fog along the picture's longer side: from 16 to 1,024, by default 240. */
  fogColumns?: number;
  /** The directions along which a sky's shadows are tested. */
  skyDirections?: 64 | 256 | 1024 | 4096;
}

/** What a frame did. */
export interface Frame {
  /** From the start of its recording until it was shown, with any compiling of shaders. */
  ms: number;
  /** The part of that which the device spent, where the browser has timestamp queries. */
  gpuMs: number | undefined;
  /** The time of each pass. Without timestamp queries there is only `update`, which is the host's. */
  passMs: Record<string, number>;
  lights: number;
  /** The further lights that emissive surfaces were merged into. */
  emitters: number;
  gpuMemoryBytes: number;
  /** The most of its finest levels that any texture lost in order to fit. */
  textureLevelsDropped: number;
  /** After a change, draw so many frames for bounce light to come to rest. Without bounce light it is 0. */
  framesToSettle: number;
}
