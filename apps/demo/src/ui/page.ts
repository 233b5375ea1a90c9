export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows a plain message over the scene, or with none takes it away. */
export function showMessage(text = ''): void {
  byId('notice').hidden = text === '';
  byId('message').textContent = text;
}

/** Places texts over the scene, each at a share of its width and height. */
export function showCaptions(captions: { text: string; at: number[] }[]): void {
  const layer = byId('captions');
  if (layer.children.length !== captions.length)
    layer.replaceChildren(...captions.map(() => element('span')));
  captions.forEach(({ text, at: [x, y] }, i) => {
    const span = layer.children[i] as HTMLElement;
    if (span.textContent !== text) span.textContent = text;
    span.hidden = !(x >= 0 && x <= 1 && y >= 0 && y <= 1);
    span.style.setProperty('--x', String(x));
    span.style.setProperty('--y', String(y));
  });
}
