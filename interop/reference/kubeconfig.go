// The operation "kubeconfig": what clientcmd makes of a set of files. It connects to nothing and runs no plugin.

package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/transport"
)

// folderMark stands for the folder of a case, in its files and in the answer.
const folderMark = "$DIR"

type kubeconfigRequest struct {
	// The content of each file, by its path within a new folder.
	Files map[string]string `json:"files"`
	// The entries of KUBECONFIG, as paths within that folder. The default is the one file "config".
	Kubeconfig []string `json:"kubeconfig"`
	// As kubectl's --context.
	Context string `json:"context"`
}

func init() {
	register("kubeconfig", func(request kubeconfigRequest) (json.RawMessage, error) {
		folder, err := os.MkdirTemp("", "kubeconfig")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		if err := writeCase(folder, request.Files); err != nil {
			return nil, err
		}
		answer, err := resolveKubeconfig(folder, request)
		if err != nil {
			// Go's messages are left out, since some hold addresses in memory.
			answer = map[string]any{"refused": true}
		}
		text, err := json.Marshal(answer)
		return json.RawMessage(strings.ReplaceAll(string(text), folder, folderMark)), err
	})
}

func writeCase(folder string, files map[string]string) error {
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return errors.New("bad request: a file lies outside the folder")
		}
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, folderMark, folder)), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func resolveKubeconfig(folder string, request kubeconfigRequest) (map[string]any, error) {
	if request.Kubeconfig == nil {
		request.Kubeconfig = []string{"config"}
	}
	rules := &clientcmd.ClientConfigLoadingRules{}
	for _, name := range request.Kubeconfig {
		if name != "" {
			name = filepath.Join(folder, name)
		}
		rules.Precedence = append(rules.Precedence, name)
	}
	merged, err := rules.Load()
	if err != nil {
		return nil, err
	}
	// The deferred loader would look at this machine's service account too.
	overrides := &clientcmd.ConfigOverrides{CurrentContext: request.Context}
	loader := clientcmd.NewNonInteractiveClientConfig(*merged, request.Context, overrides, nil)
	config, err := loader.ClientConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		return nil, err
	}
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	if err := checkTransport(config); err != nil {
		return nil, err
	}
	return describeConfig(config, server, namespace), nil
}

// checkTransport makes the checks that come when a client is built, except that it parses no PEM.
func checkTransport(config *rest.Config) error {
	settings, err := config.TransportConfig()
	if err != nil {
		return err
	}
	if settings.TLS.Insecure {
		if _, err := transport.TLSConfigFor(settings); err != nil {
			return err
		}
	}
	_, err = transport.HTTPWrappersForConfig(settings, http.DefaultTransport)
	return err
}

// describeConfig gives the settings that are not empty, under their names in a kubeconfig.
func describeConfig(config *rest.Config, server *url.URL, namespace string) map[string]any {
	answer := map[string]any{
		// A request replaces the query, and joins its own path to this one.
		"server":                     server.Scheme + "://" + strings.TrimSuffix(server.Host, ":") + strings.TrimRight(server.EscapedPath(), "/"),
		"namespace":                  namespace,
		"tls-server-name":            config.ServerName,
		"insecure-skip-tls-verify":   config.Insecure,
		"certificate-authority":      config.CAFile,
		"certificate-authority-data": string(config.CAData),
		"disable-compression":        config.DisableCompression,
		"client-certificate":         config.CertFile,
		"client-certificate-data":    string(config.CertData),
		"client-key":                 config.KeyFile,
		"client-key-data":            string(config.KeyData),
		"token":                      config.BearerToken,
		"tokenFile":                  config.BearerTokenFile,
		"username":                   config.Username,
		"password":                   config.Password,
		"as":                         config.Impersonate.UserName,
		"as-uid":                     config.Impersonate.UID,
	}
	if content, err := os.ReadFile(config.BearerTokenFile); err == nil && string(content) == config.BearerToken {
		// This is only the first reading of the file.
		delete(answer, "token")
	}
	if len(config.Impersonate.Groups) > 0 {
		answer["as-groups"] = config.Impersonate.Groups
	}
	if len(config.Impersonate.Extra) > 0 {
		answer["as-user-extra"] = config.Impersonate.Extra
	}
	if config.Proxy != nil {
		proxy, _ := config.Proxy(nil)
		answer["proxy-url"] = proxy.String()
	}
	if config.ExecProvider != nil {
		answer["exec"] = describeExec(config)
	}
	if server.User != nil {
		// net/http makes an Authorization header of this, which client-go then leaves alone.
		answer["username"] = server.User.Username()
		answer["password"], _ = server.User.Password()
		delete(answer, "token")
		delete(answer, "tokenFile")
		delete(answer, "exec")
	}
	for name, value := range answer {
		if value == "" || value == false {
			delete(answer, name)
		}
	}
	return answer
}

func describeExec(config *rest.Config) map[string]any {
	exec := config.ExecProvider
	env := [][2]string{}
	for _, variable := range exec.Env {
		env = append(env, [2]string{variable.Name, variable.Value})
	}
	var extension json.RawMessage
	if unknown, ok := exec.Config.(*runtime.Unknown); ok && exec.ProvideClusterInfo {
		extension = unknown.Raw
	}
	return map[string]any{
		"command":            exec.Command,
		"args":               append([]string{}, exec.Args...),
		"env":                env,
		"apiVersion":         exec.APIVersion,
		"installHint":        exec.InstallHint,
		"interactiveMode":    exec.InteractiveMode,
		"provideClusterInfo": exec.ProvideClusterInfo,
		"config":             extension,
	}
}
