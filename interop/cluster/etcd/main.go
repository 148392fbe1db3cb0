// Command etcd is the etcd server at the version that go.mod names.
//
// conda-forge's etcd is too old for kube-apiserver to serve watch-list or consistent reads from its cache.
package main

import (
	"os"

	"go.etcd.io/etcd/server/v3/etcdmain"
)

func main() {
	etcdmain.Main(os.Args)
}
