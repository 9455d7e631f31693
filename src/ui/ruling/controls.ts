export function registerControls(): void {}
