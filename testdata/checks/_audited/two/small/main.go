// Command small needs another part of it.
package main

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/fixtures/_audited/two/shared"
)

func main() { shared.Run(&corev1.Secret{}) }
