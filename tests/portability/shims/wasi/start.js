// Runs a WASI program, which may use the current folder and the null device.
const { readFileSync } = require("node:fs");
const { WASI } = require("node:wasi");

// Once the program's memory has grown large, Node 20 aborts now and then in its fast calls.
require("node:v8").setFlagsFromString("--no-turbo-fast-api-calls");

const args = process.argv.slice(2);
const preopens = { ".": ".", "/dev": "/dev" };
const wasi = new WASI({ version: "preview1", args, env: process.env, preopens, returnOnExit: true });
const code = new WebAssembly.Module(readFileSync(args[0]));
process.exitCode = wasi.start(
    new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport }),
);
