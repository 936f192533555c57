// Package model holds what a review is made of: values, paths, resources, findings and
// decisions, and the file that a review is saved in. It does no I/O of its own.
package model
