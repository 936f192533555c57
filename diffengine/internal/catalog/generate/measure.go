//go:build measure

package main

import "example.com/settle/diffengine/internal/probe"

var measureCalls = probe.MeasureCalls
