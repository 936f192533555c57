/* Each form of the grammar. new Queue("orders", ( */
package shop.parts;

import static java.util.Map.entry;
import java.util.*;
import com.pulumi.aws.sqs.Queue;

@SuppressWarnings({"unchecked", "unused"})
public final class Grammar<T extends Comparable<T> & Cloneable, U> extends Base<T> implements Runnable, AutoCloseable {
    private static final int SMALL = 1_000, MASK = 0x1F, OCTAL = 017, LESS = -4;
    static final double[] RATES = {1.5, .5, 1e3, 2d};
    protected long size = 4L;
    final Map<String, List<? extends Number>> table = new HashMap<>();
    String text = '"' + "é 😀 a\tb\101\u00e9" + """
        new Queue("orders", \""" (
          indented\s\
        joined
        """;

    static { count = 1; }

    enum Zone { NORTH, SOUTH("b", 2) { }, EAST; Zone() { } }
    record Tier(String name, int size) { Tier { assert size > 0 : "empty"; } }
    sealed interface Shape permits Round, Square { default int sides() { return 0; } }
    @interface Owner { String[] value() default {"a", "b"}; }

    Grammar(String name) { this(name, 1); }

    Grammar(@Owner(value = "a", other = 1) final String name, int size, String... more) throws IOException, Failure {
        super(name, size);
        this.size += size >> 1 >>> 2;
    }

    public <V> List<V> make(Map.Entry<String, V> pair, int[] sizes) {
        var queue = new Queue("orders", QueueArgs.builder()
            .name(name + "-orders") // a comment
            .tags(Map.of("a", "b", "c", "d"))
            .zones("a", "b")
            .rules(List.of(1, 2))
            .more(Map.ofEntries(entry("a", 1), Map.entry("b", 2)))
            .build(), options);
        for (int i = 0, j = 1; i < sizes.length && j > 0; i++, --j) if (i % 2 == 0) continue; else if (!done) break; else size = (int) -rate;
        outer: for (var entry : table.entrySet()) { while (true) break outer; }
        do size--; while (size > 0 ? pair instanceof Tier tier : pair == null);
        switch (size) { case 1: case 2: run(1, 2); break; default: throw new Failure("a", null); }
        String kind = switch (zone) { case 1, 2 -> "a"; default -> { yield "b"; } };
        try (var in = open(1, 2); var out = open()) { synchronized (this) { run(); } } catch (IOException | Failure e) { } finally { }
        Runnable task = new Runnable() { @Override public void run() { } };
        sort(Grammar::compare, (a, b) -> a.size - b.size, x -> { return; }, String[]::new, int.class, new int[2][], new int[] {1, 2});
        return Collections.<V>emptyList();
    }
}
