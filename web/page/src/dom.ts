/** The elements of `index.html`. */

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${kind.name} called ${id}`);
  }
  return found;
}

export const dom = {
  picture: element("picture", HTMLCanvasElement),
  controls: element("controls", HTMLFieldSetElement),
  frameTime: element("frame-time", HTMLElement),
  sceneName: element("scene-name", HTMLElement),
  lights: element("lights", HTMLInputElement),
  lightCount: element("light-count", HTMLOutputElement),
  soft: element("soft", HTMLInputElement),
  bounce: element("bounce", HTMLInputElement),
  fog: element("fog", HTMLInputElement),
  play: element("play", HTMLInputElement),
  choose: element("choose", HTMLButtonElement),
  town: element("town", HTMLButtonElement),
  reset: element("reset", HTMLButtonElement),
  file: element("file", HTMLInputElement),
  notes: element("notes", HTMLElement),
  loading: element("loading", HTMLElement),
  loadingText: element("loading-text", HTMLElement),
  loadingBar: element("loading-bar", HTMLProgressElement),
  problem: element("problem", HTMLElement),
  problemText: element("problem-text", HTMLElement),
  dismiss: element("dismiss", HTMLButtonElement),
};
