// Package terminal tests the built binary in a pseudo-terminal that answers no query. It needs no engine.
package terminal
