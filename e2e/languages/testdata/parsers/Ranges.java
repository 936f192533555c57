import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Reads file names, and prints for each a line of JSON: its fault, or the byte ranges of its expressions. */
public class Ranges {
    public static void main(String[] args) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, UTF_8);
        for (var name : new String(System.in.readAllBytes(), UTF_8).split("\n")) {
            var faults = new DiagnosticCollector<JavaFileObject>();
            var options = List.of("-proc:none", "-XDallowStringFolding=false");
            var task = (JavacTask) compiler.getTask(null, files, faults, options, null, files.getJavaFileObjects(name));
            var unit = task.parse().iterator().next();
            var positions = Trees.instance(task).getSourcePositions();
            var code = Files.readString(Path.of(name));
            var pieces = new ArrayList<String>();
            new TreeScanner<Void, Void>() {
                @Override
                public Void scan(Tree tree, Void none) {
                    if (tree instanceof ExpressionTree && positions.getEndPosition(unit, tree) > 0 && faults.getDiagnostics().isEmpty()) {
                        var text = tree instanceof LiteralTree literal && (literal.getValue() instanceof String || literal.getValue() instanceof Character)
                            ? quote(literal.getValue().toString()) : "null";
                        pieces.add("{\"Start\":%d,\"End\":%d,\"Text\":%s}".formatted(
                            bytes(positions.getStartPosition(unit, tree)), bytes(positions.getEndPosition(unit, tree)), text));
                    }
                    return super.scan(tree, none);
                }

                int bytes(long offset) {
                    return code.substring(0, (int) offset).getBytes(UTF_8).length;
                }
            }.scan(unit, null);
            var fault = faults.getDiagnostics().isEmpty() ? "" : faults.getDiagnostics().get(0).getMessage(null);
            System.out.printf("{\"File\":%s,\"Fault\":%s,\"Pieces\":%s}%n", quote(name), quote(fault), pieces);
        }
    }

    static String quote(String text) {
        var out = new StringBuilder("\"");
        text.chars().forEach(c -> out.append("\\u%04x".formatted(c)));
        return out + "\"";
    }
}
