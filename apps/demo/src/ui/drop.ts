/** Takes files that are dropped anywhere on the page, and marks the page while they hover. */
export function followDrops(onDrop: (files: File[]) => void): void {
  const mark = (isHovering: boolean): boolean => document.body.classList.toggle('dropping', isHovering);
  addEventListener('dragover', (event) => {
    if (mark(event.dataTransfer?.types.includes('Files') ?? false)) event.preventDefault();
  });
  addEventListener('dragleave', () => mark(false));
  addEventListener('drop', (event) => {
    event.preventDefault();
    mark(false);
    if (event.dataTransfer?.files.length) onDrop([...event.dataTransfer.files]);
  });
}
