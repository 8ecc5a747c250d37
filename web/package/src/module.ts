import start from "../wasm/renderer.js";
import { moduleLoader } from "./download.js";

/** Scenes and renderers share one module. */
export const loadModule = moduleLoader(new URL("../wasm/renderer_bg.wasm", import.meta.url), start);
