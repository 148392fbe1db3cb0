package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"reflect"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/sample-apiserver/pkg/apis/wardle/v1beta1"
)

// collection is in the preferred version. Both servers store the other one, so every request includes a conversion.
var collection = flunders("v1beta1")

// A workload sends requests to one server, and checks each answer.
// No two workers have the same object in a turn, so `stored` needs no lock.
type workload struct {
	*server
	// stored has the answer to the latest write of each object, in the order of their names.
	stored []*v1beta1.Flunder
	// turns counts the calls of `spread`. Writes put it into their objects, so that each of them changes something.
	turns int
}

// newFlunder is about 1 KB once the server has added its metadata. The digests keep it from compressing unusually well.
func newFlunder(number, turn int) *v1beta1.Flunder {
	digest := func(of string) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, of, number))) }
	return &v1beta1.Flunder{
		TypeMeta: metav1.TypeMeta{APIVersion: "wardle.example.com/v1beta1", Kind: "Flunder"},
		ObjectMeta: metav1.ObjectMeta{
			Name:   fmt.Sprintf("flunder-%06d", number),
			Labels: map[string]string{"app": fmt.Sprint("shoal-", number%40), "tier": "backend"},
			Annotations: map[string]string{
				"example.com/checksum": digest("checksum"),
				"example.com/image":    "registry.example.com/shoal/flunder@sha256:" + digest("image"),
				"example.com/purpose":  fmt.Sprintf("Lies flat on the bed of bay %d until the tide turns.", number),
			},
		},
		Spec: v1beta1.FlunderSpec{ReferenceType: "Fischer", FischerReference: fmt.Sprintf("fischer-%d-%d", number, turn)},
	}
}

// spread lets the workers share `count` calls. They get different objects, evenly spaced, and others in the next turn.
func (w *workload) spread(count int, work func(worker, number int) error) error {
	w.turns++
	step := len(w.stored) / count
	return inParallel(count, func(worker, i int) error { return work(worker, i*step+w.turns%step) })
}

func inParallel(count int, work func(worker, i int) error) error {
	var group errgroup.Group
	for worker := range workerCount {
		group.Go(func() error {
			for i := worker; i < count; i += workerCount {
				if err := work(worker, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// costOfEach returns the server's CPU microseconds for one request in a turn.
func (w *workload) costOfEach(work func(worker, number int) error) (float64, error) {
	cost, err := w.microsecondsFor(func() error { return w.spread(turnSize, work) })
	return cost / turnSize, err
}

func (w *workload) create() (float64, error) {
	first := len(w.stored)
	w.stored = append(w.stored, make([]*v1beta1.Flunder, turnSize)...)
	cost, err := w.microsecondsFor(func() error {
		return inParallel(turnSize, func(worker, i int) error {
			return w.write(first+i, request{worker: worker, method: "POST", path: collection}, newFlunder(first+i, 0))
		})
	})
	if err == nil && first == 0 {
		text, _ := json.Marshal(w.stored[turnSize-1])
		log.Printf("%s: an object has %d bytes", w.name, len(text))
	}
	return cost / turnSize, err
}

func (w *workload) get() (float64, error) {
	return w.costOfEach(func(worker, number int) error {
		var answer v1beta1.Flunder
		if err := w.call(request{worker: worker, method: "GET", path: w.pathOf(number)}, &answer); err != nil {
			return err
		}
		return checkEqual(&answer, w.stored[number])
	})
}

func (w *workload) update() (float64, error) {
	return w.costOfEach(w.updateOne)
}

func (w *workload) updateOne(worker, number int) error {
	changed := w.stored[number].DeepCopy()
	changed.Spec = newFlunder(number, w.turns).Spec
	return w.write(number, request{worker: worker, method: "PUT", path: w.pathOf(number)}, changed)
}

func (w *workload) apply() (float64, error) {
	return w.costOfEach(func(worker, number int) error {
		wanted := newFlunder(number, w.turns)
		path := w.pathOf(number) + "?fieldManager=applier&force=true"
		return w.write(number, request{worker: worker, method: "PATCH", path: path}, wanted)
	})
}

func (w *workload) pathOf(number int) string {
	return collection + "/" + w.stored[number].Name
}

// write sends the object, checks that the answer is a new state with its content, and remembers that.
func (w *workload) write(number int, r request, sent *v1beta1.Flunder) error {
	r.body = sent
	var answer v1beta1.Flunder
	if err := w.call(r, &answer); err != nil {
		return err
	}
	hasContent := answer.Name == sent.Name && answer.Spec == sent.Spec &&
		maps.Equal(answer.Labels, sent.Labels) && maps.Equal(answer.Annotations, sent.Annotations)
	old := w.stored[number]
	isNew := old == nil || old.ResourceVersion != answer.ResourceVersion
	if !hasContent || !isNew || answer.UID == "" || len(answer.ManagedFields) == 0 {
		return fmt.Errorf("%s of %+v gave %+v", r.method, sent, answer)
	}
	w.stored[number] = &answer
	return nil
}

// listing makes a turn of consistent lists of all objects, one after another. Its cost is in milliseconds.
func listing(count int, encoding string) func(*workload) (float64, error) {
	return func(w *workload) (float64, error) {
		cost, err := w.microsecondsFor(func() error {
			for worker := range count {
				if err := w.listOnce(worker, encoding); err != nil {
					return err
				}
			}
			return nil
		})
		return cost / 1000 / float64(count), err
	}
}

func (w *workload) listOnce(worker int, encoding string) error {
	var list v1beta1.FlunderList
	if err := w.call(request{worker: worker, method: "GET", path: collection, encoding: encoding}, &list); err != nil {
		return err
	}
	if len(list.Items) != len(w.stored) {
		return fmt.Errorf("the list has %d of %d objects", len(list.Items), len(w.stored))
	}
	for i := range list.Items {
		// An item need not repeat its kind.
		list.Items[i].TypeMeta = w.stored[i].TypeMeta
		if err := checkEqual(&list.Items[i], w.stored[i]); err != nil {
			return err
		}
	}
	return nil
}

func checkEqual(got, want any) error {
	if reflect.DeepEqual(got, want) {
		return nil
	}
	gotText, _ := json.Marshal(got)
	wantText, _ := json.Marshal(want)
	return fmt.Errorf("read\n%s\nin place of\n%s", gotText, wantText)
}
