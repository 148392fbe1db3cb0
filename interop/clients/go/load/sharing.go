package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"
)

// A document is any JSON object, so that a member which only one server writes is noticed.
type document = map[string]any

var versions = []string{"v1alpha1", "v1beta1"}

var specs = map[string][]document{
	"v1alpha1": {{}, {"reference": "defaulted"}, {"referenceType": "Fischer", "reference": "<ü> & \"\n\u2028🐟"}},
	"v1beta1": {
		{},
		{"referenceType": "Flunder", "flunderReference": "other"},
		{"referenceType": "Fischer", "fischerReference": "fritz"},
	},
}

// checkSharing runs both servers under one prefix, and fails unless each reads and changes what the other wrote.
func checkSharing(site *site) error {
	ours, err := site.startOurs("/shared")
	if err != nil {
		return err
	}
	defer ours.stop()
	golang, err := site.startGo("/shared")
	if err != nil {
		return err
	}
	defer golang.stop()

	for _, version := range versions {
		for i, spec := range specs[version] {
			for _, pair := range [][2]*server{{ours, golang}, {golang, ours}} {
				name := fmt.Sprintf("%s-%s-%d", strings.ToLower(pair[0].name), version, i)
				if err := checkLifetime(pair[0], pair[1], version, name, spec); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
			}
		}
	}
	log.Print("each server reads, changes and watches the other's objects")
	return nil
}

// checkLifetime takes one object from its creation to its deletion, while the servers take turns to write it.
func checkLifetime(first, second *server, version, name string, spec document) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var watches []*json.Decoder
	for _, server := range []*server{first, second} {
		path := flunders(version) + "?watch=true&fieldSelector=metadata.name%3D" + name
		response, err := server.open(ctx, request{method: "GET", path: path})
		if err != nil {
			return err
		}
		watches = append(watches, json.NewDecoder(response.Body))
	}

	path := flunders(version) + "/" + name
	var latest document
	write := func(writer *server, r request, eventType string) error {
		latest = nil
		if err := writer.call(r, &latest); err != nil {
			return err
		}
		if err := checkReads(first, second, version, name, latest); err != nil {
			return fmt.Errorf("after %s through %s: %w", r.method, writer.name, err)
		}
		for _, watch := range watches {
			var event document
			if err := watch.Decode(&event); err != nil {
				return err
			}
			if err := checkEqual(event, document{"type": eventType, "object": latest}); err != nil {
				return fmt.Errorf("a watch, after %s through %s: %w", r.method, writer.name, err)
			}
		}
		return nil
	}
	object := func(metadata document) document {
		return document{"apiVersion": "wardle.example.com/" + version, "kind": "Flunder", "metadata": metadata, "spec": spec}
	}

	created := object(document{"name": name, "annotations": document{"note": "<ü> & 🐟"}})
	if err := write(first, request{method: "POST", path: flunders(version), body: created}, "ADDED"); err != nil {
		return err
	}
	for _, writer := range []*server{second, first} {
		latest["metadata"].(document)["labels"] = document{"updated-by": writer.name}
		if err := write(writer, request{method: "PUT", path: path, body: latest}, "MODIFIED"); err != nil {
			return err
		}
	}
	for _, writer := range []*server{second, first} {
		applied := object(document{"name": name, "labels": document{"applied-by": writer.name}})
		if err := write(writer, request{method: "PATCH", path: path + "?fieldManager=applier", body: applied}, "MODIFIED"); err != nil {
			return err
		}
	}

	if err := second.call(request{method: "DELETE", path: path}, nil); err != nil {
		return err
	}
	var deletions [2]document
	for i, watch := range watches {
		if err := watch.Decode(&deletions[i]); err != nil {
			return err
		}
		if err := checkEqual(deletions[i]["type"], "DELETED"); err != nil {
			return err
		}
	}
	return checkEqual(deletions[0], deletions[1])
}

// checkReads gets and lists the object through both servers, in each version. It is the only object there is.
func checkReads(first, second *server, writtenVersion, name string, written document) error {
	for _, version := range versions {
		var objects [2]document
		var lists [2]struct{ Items []document }
		for i, server := range []*server{first, second} {
			if err := server.call(request{method: "GET", path: flunders(version) + "/" + name}, &objects[i]); err != nil {
				return err
			}
			if err := server.call(request{method: "GET", path: flunders(version)}, &lists[i]); err != nil {
				return err
			}
			// An item need not repeat its kind.
			for _, item := range lists[i].Items {
				item["apiVersion"] = objects[i]["apiVersion"]
				item["kind"] = objects[i]["kind"]
			}
			if err := checkEqual(lists[i].Items, []document{objects[i]}); err != nil {
				return fmt.Errorf("%s's list in %s: %w", server.name, version, err)
			}
		}
		if err := checkEqual(objects[1], objects[0]); err != nil {
			return fmt.Errorf("%s beside %s in %s: %w", second.name, first.name, version, err)
		}
		if version == writtenVersion {
			if err := checkEqual(objects[0], written); err != nil {
				return fmt.Errorf("a get beside the write's answer: %w", err)
			}
		}
	}
	return nil
}
