package store

// This file gives the package a test variant, which must not double its findings.
