import type { Data } from "../common/objects.ts";
import { strictClass } from "./strict.ts";

/** Enough of a field to be a setting's `type`. It checks and changes no value. */
class DataField {
  readonly options: Data;

  constructor(options: Data = {}) {
    this.options = options;
  }
}
strictClass(DataField);

/** The members of `foundry.data.fields`. */
export const fields = {
  DataField,
  ColorField: class ColorField extends DataField {},
  FilePathField: class FilePathField extends DataField {},
};
