package com.pulumi.resources;

import java.util.List;
import java.util.stream.Stream;

public record CustomResourceOptions(List<String> ignoreChanges) {
    public static Builder builder() {
        return new Builder(List.of());
    }

    public static CustomResourceOptions merge(CustomResourceOptions a, CustomResourceOptions b) {
        return new CustomResourceOptions(Stream.concat(a.ignoreChanges.stream(), b.ignoreChanges.stream()).toList());
    }

    public record Builder(List<String> ignored) {
        public Builder parent(ComponentResource parent) {
            return this;
        }

        public Builder ignoreChanges(String... paths) {
            return new Builder(List.of(paths));
        }

        public CustomResourceOptions build() {
            return new CustomResourceOptions(ignored);
        }
    }
}
