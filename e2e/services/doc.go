// Package services tests settle against real services on loopback: objects made by hand are
// imported, and an apply after settle solve must leave them as they were. Run it with e2e/run.
package services
