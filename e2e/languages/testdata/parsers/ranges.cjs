// Reads file names, and prints for each a line of JSON: its fault, or the byte ranges of its nodes.
const fs = require("fs");
const ts = require("typescript");

for (const name of fs.readFileSync(0, "utf8").trim().split("\n")) {
    const code = fs.readFileSync(name, "utf8");
    const file = ts.createSourceFile(name, code, ts.ScriptTarget.Latest);
    const bytes = (offset) => Buffer.byteLength(code.slice(0, offset));
    const pieces = [];
    const visit = (node) => {
        pieces.push({ Start: bytes(node.getStart(file)), End: bytes(node.end), Text: ts.isStringLiteralLike(node) ? node.text : null });
        ts.forEachChild(node, visit);
    };
    visit(file);
    console.log(JSON.stringify({ File: name, Fault: file.parseDiagnostics[0]?.messageText, Pieces: pieces }));
}
