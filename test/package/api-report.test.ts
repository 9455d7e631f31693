// `npx vitest run api-report --update` writes the report again. A name that goes from it needs an upgrade step in the changelog.
import ts from "typescript";
import { expect, test } from "vitest";

const ENTRY = "src/engine/public/index.ts";

test("the engine exports the names that its report lists", async () => {
  const { options } = ts.getParsedCommandLineOfConfigFile("src/engine/tsconfig.json", {}, ts.sys);
  const program = ts.createProgram([ENTRY], options);
  const checker = program.getTypeChecker();
  const namesIn = (type) => {
    if (type.isUnion()) return type.types.flatMap(namesIn);
    if (type.isStringLiteral()) return [`"${type.value}"`];
    const isRecord = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) && !checker.isArrayLikeType(type);
    return isRecord ? type.getProperties().map(({ name }) => name) : [];
  };
  const lines = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY))).map((alias) => {
    const symbol = checker.getAliasedSymbol(alias);
    if (!(symbol.flags & ts.SymbolFlags.Value))
      return [`type ${alias.name}`, ...[...new Set(namesIn(checker.getDeclaredTypeOfSymbol(symbol)))].sort()].join(
        "\n  ",
      );
    const [call] = checker.getTypeOfSymbol(symbol).getCallSignatures();
    return call
      ? `function ${alias.name}(${call.parameters.map(({ name }) => name).join(", ")})`
      : `const ${alias.name}`;
  });
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("../../src/engine/public/api-report.txt");
});
