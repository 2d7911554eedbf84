package main

import (
	"context"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	applyapps "k8s.io/client-go/applyconfigurations/apps/v1"
	applycore "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/scale"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
)

type ownApply struct{ data []byte }

func (ownApply) Type() types.PatchType                { return types.ApplyPatchType }
func (p ownApply) Data(client.Object) ([]byte, error) { return p.data, nil }

func applies(ctx context.Context, c client.Client, clientset kubernetes.Interface) {
	service, deployment := applycore.Service("a", "b"), applyapps.Deployment("a", "b")
	c.Apply(ctx, service)                                                      // asks patch create Service
	c.Status().Apply(ctx, deployment.WithStatus(nil))                          // asks patch/status Deployment.apps
	c.Patch(ctx, &corev1.Secret{}, client.Apply)                               // asks patch create Secret
	c.Patch(ctx, &corev1.Secret{}, ownApply{})                                 // asks patch create Secret
	c.Patch(ctx, &corev1.Secret{}, client.RawPatch(types.ApplyPatchType, nil)) // asks patch create Secret
	c.Patch(ctx, &corev1.Secret{}, client.RawPatch(types.MergePatchType, nil)) // asks patch Secret

	services, options := clientset.CoreV1().Services("b"), metav1.PatchOptions{}
	services.Apply(ctx, service, metav1.ApplyOptions{})                    // asks patch create Service
	services.ApplyStatus(ctx, service, metav1.ApplyOptions{})              // asks patch/status Service
	services.Patch(ctx, "a", types.ApplyPatchType, nil, options)           // asks patch create Service
	services.Patch(ctx, "a", types.MergePatchType, nil, options, "status") // asks patch/status Service

	secret := &corev1.Secret{}
	controllerutil.CreateOrUpdate(ctx, c, secret, nil)         // asks get create update? Secret
	controllerutil.CreateOrPatch(ctx, c, &appv1.Gadget{}, nil) // asks get create patch? patch/status? Gadget.apps.example.com
}

func subresources(ctx context.Context, c client.Client, clientset kubernetes.Interface, scales scale.ScalesGetter) {
	size, token := &autoscalingv1.Scale{}, &authenticationv1.TokenRequest{}
	c.SubResource("scale").Get(ctx, &appsv1.Deployment{}, size)                // asks get/scale Deployment.apps
	c.SubResource("eviction").Create(ctx, &corev1.Pod{}, &policyv1.Eviction{}) // asks create/eviction Pod
	c.SubResource("token").Create(ctx, &corev1.ServiceAccount{}, token)        // asks create/token ServiceAccount
	c.SubResource(os.Getenv("PART")).Update(ctx, &corev1.Pod{})                // unresolved subresource

	core, apps := clientset.CoreV1(), clientset.AppsV1()
	apps.StatefulSets("b").UpdateScale(ctx, "a", size, metav1.UpdateOptions{})     // asks update/scale StatefulSet.apps
	apps.Deployments("b").ApplyScale(ctx, "a", nil, metav1.ApplyOptions{})         // asks patch/scale Deployment.apps
	core.Pods("b").GetLogs("a", nil)                                               // asks get/log Pod
	core.Pods("b").EvictV1(ctx, nil)                                               // asks create/eviction Pod
	core.Pods("b").UpdateResize(ctx, "a", nil, metav1.UpdateOptions{})             // asks update/resize Pod
	core.ServiceAccounts("b").CreateToken(ctx, "a", token, metav1.CreateOptions{}) // asks create/token ServiceAccount
	core.Events("b").SearchWithContext(ctx, nil, nil)                              // asks list Event
	clientset.PolicyV1().Evictions("b").Evict(ctx, nil)                            // asks create/eviction Pod

	deployments := schema.GroupResource{Group: "apps", Resource: "deployments"}
	scales.Scales("b").Get(ctx, deployments, "a", metav1.GetOptions{})                    // asks get/scale Deployment.apps
	scales.Scales("b").Get(ctx, appsv1.Resource("replicasets"), "a", metav1.GetOptions{}) // asks get/scale ReplicaSet.apps
}

func putTogether(ctx context.Context, clientset kubernetes.Interface) {
	core := clientset.CoreV1().RESTClient()
	core.Post().Resource("pods").Name("a").SubResource("exec").URL() // asks create/exec get/exec? Pod

	request := core.Post().Resource("pods") // asks create/portforward get/portforward? Pod
	request.Name("a")
	forward(request)

	clientset.AppsV1().RESTClient().Get().Resource("daemonsets").Do(ctx) // asks list DaemonSet.apps
	core.Get().Resource("nodes").Name("a").SubResource("proxy").Do(ctx)  // asks get/proxy Node
	core.Get().AbsPath("/readyz").Do(ctx)                                // asks get
	core.Get().AbsPath("/apis/metrics.k8s.io/v1beta1/pods").Do(ctx)      // unresolved kind
}

func forward(request *rest.Request) { request.SubResource("portforward").URL() }
