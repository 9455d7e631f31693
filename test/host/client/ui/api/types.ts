import type { FormDataExtended } from "../ux/form-data.ts";

export type Context = Record<string, unknown>;

export interface Position {
  top?: number;
  left?: number;
  width?: number | "auto";
  height?: number | "auto";
  scale?: number;
  zIndex?: number;
}

export interface HeaderControl {
  icon: string;
  label: string;
  action: string;
  visible?: boolean | (() => boolean);
  ownership?: string | number;
  onClick?: (event: Event) => unknown;
}

export interface WindowOptions {
  frame: boolean;
  positioned: boolean;
  title: string;
  icon: string | false;
  controls: HeaderControl[];
  minimizable: boolean;
  resizable: boolean;
  contentTag: string;
  contentClasses: string[];
}

export interface FormOptions {
  handler?: (event: Event, form: HTMLFormElement, data: FormDataExtended, submitOptions?: object) => unknown;
  submitOnChange?: boolean;
  closeOnSubmit?: boolean;
}

export type ActionHandler = (event: MouseEvent, target: HTMLElement) => unknown;

export interface Options {
  id: string;
  uniqueId: string;
  classes: string[];
  tag: string;
  window: WindowOptions;
  actions: Record<string, ActionHandler | { handler: ActionHandler; buttons: number[] }>;
  form: FormOptions;
  position: Position;
  [other: string]: unknown;
}

export type GivenOptions = Partial<Pick<Options, "id" | "classes" | "tag" | "actions" | "form" | "position">> & {
  window?: Partial<WindowOptions>;
  [other: string]: unknown;
};

export interface RenderOptions {
  force?: boolean;
  isFirstRender?: boolean;
  parts?: string[];
  position?: Position;
  window?: { title?: string; icon?: string | false; controls?: boolean };
  tab?: string | Record<string, string>;
  [other: string]: unknown;
}

export interface CloseOptions {
  animate?: boolean;
  closeKey?: boolean;
  submitted?: boolean;
}

export interface Tab {
  id: string;
  icon?: string;
  label?: string;
  cssClass?: string;
}

export interface TabsOptions {
  tabs: Tab[];
  initial?: string;
  labelPrefix?: string;
}
