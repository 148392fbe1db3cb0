// Command pizza is what the live tests of examples/server need from Go.
//
//	pizza informer KUBECONFIG NAMESPACE   prints what an informer of client-go sees
//	pizza webhook                         serves admission webhooks on loopback, and prints their URL and certificate
package main

import "os"

func main() {
	switch {
	case len(os.Args) == 4 && os.Args[1] == "informer":
		inform(os.Args[2], os.Args[3])
	case len(os.Args) == 2 && os.Args[1] == "webhook":
		serveWebhooks()
	default:
		panic("usage: pizza informer KUBECONFIG NAMESPACE | pizza webhook")
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
