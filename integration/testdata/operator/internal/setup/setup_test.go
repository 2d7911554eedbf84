package setup_test

// An external test package imports the faults too, and must not report them again.
import _ "example.com/operator/internal/setup"
