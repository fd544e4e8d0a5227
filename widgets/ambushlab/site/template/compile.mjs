// `node compile.mjs RUNTIME SCRIPT` runs a script in the site's Pyodide, with the working folder as /out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  const { packages } = JSON.parse(readFileSync(join(runtime, "pyodide-lock.json")));
  const pyodide = await loadPyodide({
    indexURL: runtime,
    packages: Object.keys(packages),
    env: { PYTHONHASHSEED: "0" },
  });
  pyodide.mountNodeFS("/out", process.cwd());
  await pyodide.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message); // Node would quote a minified line of a megabyte
  process.exit(1);
}
