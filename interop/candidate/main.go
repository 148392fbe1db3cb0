// Command candidate takes part in a leader election with client-go, for the runtime's live tests.
//
// While it leads it prints "step" and the time in microseconds, as the tests' Rust replicas do.
package main

import (
	"context"
	"flag"
	"fmt"
	"os/signal"
	"sync"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordination "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func main() {
	server := flag.String("server", "", "the URL of a server that needs no credentials")
	namespace := flag.String("namespace", "", "the namespace of the Lease")
	name := flag.String("lease", "", "the name of the Lease")
	identity := flag.String("identity", "", "this candidate's name")
	leaseDuration := flag.Duration("lease-duration", 15*time.Second, "")
	renewDeadline := flag.Duration("renew-deadline", 10*time.Second, "")
	retryPeriod := flag.Duration("retry-period", 2*time.Second, "")
	// With this set, client-go also releases after a loss, and may then clear the next leader's record.
	release := flag.Bool("release", false, "release the Lease on SIGTERM")
	flag.Parse()
	if *server == "" {
		panic("-server is required")
	}

	// client-go releases the Lease without waiting for the work, so the work is stopped first, and for good.
	var working sync.Mutex
	signaled, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	campaign, endCampaign := context.WithCancel(context.Background())
	context.AfterFunc(signaled, func() {
		working.Lock()
		endCampaign()
	})
	work := func(term context.Context) {
		for term.Err() == nil {
			working.Lock()
			fmt.Println("step", time.Now().UnixMicro())
			working.Unlock()
			time.Sleep(10 * time.Millisecond)
		}
	}

	config := &rest.Config{Host: *server, Timeout: *renewDeadline / 2, QPS: -1}
	for campaign.Err() == nil {
		leaderelection.RunOrDie(campaign, leaderelection.LeaderElectionConfig{
			Lock: &resourcelock.LeaseLock{
				LeaseMeta:  metav1.ObjectMeta{Namespace: *namespace, Name: *name},
				Client:     coordination.NewForConfigOrDie(config),
				LockConfig: resourcelock.ResourceLockConfig{Identity: *identity},
			},
			LeaseDuration:   *leaseDuration,
			RenewDeadline:   *renewDeadline,
			RetryPeriod:     *retryPeriod,
			ReleaseOnCancel: *release,
			Callbacks:       leaderelection.LeaderCallbacks{OnStartedLeading: work, OnStoppedLeading: func() {}},
		})
	}
}
