export function registerStrip(): void {}
