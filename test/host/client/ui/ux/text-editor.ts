import { strictClass } from "../../strict.ts";

export class TextEditor {
  static get implementation(): typeof TextEditor {
    return TextEditor;
  }

  /** Links and inline rolls stay as they were typed. */
  static async enrichHTML(content: string | null | undefined): Promise<string> {
    return content ?? "";
  }
}
strictClass(TextEditor);
