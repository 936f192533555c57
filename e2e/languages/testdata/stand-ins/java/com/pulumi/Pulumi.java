package com.pulumi;

/** A stand-in for Pulumi's SDK. */
public interface Pulumi {
    static void run(java.util.function.Consumer<Context> program) {
        program.accept(new Context());
    }
}
