// Reads file names, and prints for each a line of JSON: its fault, or the byte ranges of its nodes.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

while (Console.ReadLine() is string name)
{
    var code = Encoding.UTF8.GetString(File.ReadAllBytes(name));
    var tree = CSharpSyntaxTree.ParseText(code, new CSharpParseOptions(preprocessorSymbols: ["DEBUG"]));
    int Bytes(int offset) => Encoding.UTF8.GetByteCount(code.AsSpan(0, offset));
    Console.WriteLine(JsonSerializer.Serialize(new
    {
        File = name,
        Fault = tree.GetDiagnostics().FirstOrDefault(d => d.Severity == DiagnosticSeverity.Error)?.GetMessage(),
        Pieces = tree.GetRoot().DescendantNodes()
            .Select(n => new { Start = Bytes(n.Span.Start), End = Bytes(n.Span.End), Text = (n as LiteralExpressionSyntax)?.Token.ValueText }),
    }));
}
