package proofs

import (
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// grant makes the twin act as a new user, and gives that user some rules: in a namespace, or with none, everywhere.
func (t *trial) grant(namespace string, rules []rbacv1.PolicyRule) {
	user := t.namespace
	t.twinConfig.Impersonate.UserName = user
	meta := metav1.ObjectMeta{Namespace: namespace, Name: user}
	subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}}
	if namespace == "" {
		t.create(&rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules})
		role := rbacv1.RoleRef{Kind: "ClusterRole", Name: user}
		t.create(&rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: subjects})
	} else {
		t.create(&rbacv1.Role{ObjectMeta: meta, Rules: rules})
		role := rbacv1.RoleRef{Kind: "Role", Name: user}
		t.create(&rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: subjects})
	}
	resource, subresource, _ := strings.Cut(rules[0].Resources[0], "/")
	t.await("the role is in force", func() bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: user,
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: namespace, Verb: rules[0].Verbs[0],
				Group: rules[0].APIGroups[0], Resource: resource, Subresource: subresource,
			},
		}}
		t.create(review)
		return review.Status.Allowed
	})
}
