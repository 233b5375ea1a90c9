// The address's fragment names a scene, and may hold its set-up: #lab?a=Box&b=Cone.

/** Browsers refuse to rewrite the address as often as a drag asks. */
const REWRITE_MS = 350;

let waiting: string | undefined;
let timer: number | undefined;

export const sceneName = (hash = location.hash): string => hash.slice(1).split('?')[0];

/** Anyone may have typed it, so check each value. */
export const readSetUp = (): URLSearchParams => new URLSearchParams(location.hash.replace(/^[^?]*/, ''));

function rewrite(): void {
  clearTimeout(timer);
  timer = undefined;
  if (waiting === undefined) return;
  history.replaceState(null, '', waiting);
  waiting = undefined;
  timer = window.setTimeout(rewrite, REWRITE_MS);
}

/** Keeps the open scene's set-up in the address, and in its tab for the way back. */
export function writeSetUp(setUp: Record<string, string>): void {
  const query = new URLSearchParams(setUp).toString().replaceAll('%2C', ',');
  waiting = `#${sceneName()}${query && '?'}${query}`;
  document.querySelector('nav [aria-current]')?.setAttribute('href', waiting);
  if (timer === undefined) rewrite();
}

// When a gesture ends, the address is right at once.
for (const type of ['pointerup', 'keyup', 'click']) addEventListener(type, rewrite);
addEventListener('popstate', () => (waiting = undefined));
