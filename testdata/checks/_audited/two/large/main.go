// Command large needs most of the role.
package main

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/fixtures/_audited/two/shared"
)

func main() { shared.Run(&corev1.Pod{}, &corev1.Service{}) }
