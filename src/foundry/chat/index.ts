export function registerChat(): void {}
