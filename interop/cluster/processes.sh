# Starts, awaits and stops the processes of a test cluster. The caller sets `state` to the cluster's folder.

# Usage: start NAME COMMAND...
# Runs COMMAND in the background, with its output in NAME.log and its process id in NAME.pid.
# If it is killed it is started again, so it stays a descendant of this script, and `stop_all` can end it.
supervisors=()
start() {
  supervise "$@" >"$state/$1.log" 2>&1 </dev/null &
  supervisors+=($!)
}

supervise() {
  local name=$1 status
  # The data is thrown away, so nothing needs a graceful end.
  trap 'kill -KILL $(jobs -p) || true; wait; exit' TERM INT HUP
  while true; do
    "${@:2}" &
    echo $! >"$state/$name.pid.new"
    mv "$state/$name.pid.new" "$state/$name.pid"
    status=0
    wait $! || status=$?
    if ((status != 128 + 9)); then
      touch "$state/failed"
      return
    fi
  done
}

stop_all() {
  if ((${#supervisors[@]} > 0)); then
    kill "${supervisors[@]}" 2>/dev/null || true
    wait "${supervisors[@]}" || true
  fi
}

# Usage: await COMMAND...
# Repeats COMMAND until it succeeds. Exits with the logs if that takes too long or a process has failed.
await() {
  local deadline=$((SECONDS + 300))
  until "$@" >/dev/null 2>&1; do
    if ((SECONDS > deadline)) || [[ -e $state/failed ]]; then
      echo "the cluster did not start" >&2
      tail -n 20 "$state"/*.log >&2
      exit 1
    fi
    sleep 0.3
  done
}

# Usage: server_has PATH
# Whether kube-apiserver answers a GET of PATH with a success. A call of curl costs much less than one of kubectl.
server_has() {
  curl --fail --silent --max-time 10 --noproxy '*' --cacert "$state/certificates/apiserver.crt" \
    --header "@$state/authorization" "$(<"$state/address")$1"
}
