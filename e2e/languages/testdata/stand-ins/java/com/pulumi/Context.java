package com.pulumi;

import java.util.Optional;
import java.util.regex.Pattern;

public class Context {
    public String stackName() {
        return System.getenv("PULUMI_STACK");
    }

    public Config config() {
        return new Config();
    }

    public static class Config {
        public Optional<Integer> getInteger(String key) {
            return Pattern.compile("\"shop:" + key + "\":\"(\\d+)\"").matcher(System.getenv("PULUMI_CONFIG"))
                .results().findFirst().map(match -> Integer.valueOf(match.group(1)));
        }

        public int requireInteger(String key) {
            return getInteger(key).orElseThrow();
        }
    }
}
