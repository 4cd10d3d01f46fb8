# What deploy/install and deploy/upgrade share.

set -euo pipefail
umask 022
export PATH="$PATH:/usr/sbin:/sbin"

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# The site's user may be unable to enter the folder that this was started in.
cd /

# Only the tests set DESTDIR, and they bring their own systemctl.
root=${DESTDIR:-}
settings=$root/etc/zole.env
# A link to the release in use. Each has a virtual environment of its own.
current=$root/opt/zole
releases=$root/opt/zole-releases
units=$root/etc/systemd/system
nginx_site=$root/etc/nginx/conf.d/zole.conf
# While it exists nginx keeps players out, so that a failed upgrade loses no move by going back.
closed=$root/run/zole-upgrading

# The terminal may be gone, and that must not stop the work.
say() { printf '%s\n' "$*" || true; }

fail() {
  say "$*" >&2
  exit 1
}

begin() {
  [[ -n $root || $EUID == 0 ]] || fail "Run this as root, or with sudo before it."
  command -v systemctl >/dev/null && command -v apt-get >/dev/null ||
    fail "This needs Debian 12 or later, with systemd."
  exec 9>"$root/run/zole-deploy.lock"
  flock --nonblock 9 || fail "Another install or upgrade is running. Let it finish."
}

# The last value that the settings give this name.
setting() { sed -nE "s/^\s*$1=[\"']?([^\"']*).*/\1/p" "$settings" | tail -n 1; }

site_name() { setting ZOLE_URL | sed -E 's|^https://([^/:[:space:]]*).*|\L\1|'; }

# Of the server processes that start with the machine.
ports() {
  compgen -G "$units/multi-user.target.wants/zole@*.service" | sed -E 's/.*@([0-9]+)\.service/\1/'
}

servers() { ports | sed 's/^/zole@/'; }

as_site() { systemd-run -qPG --wait --uid=zole -p EnvironmentFile=/etc/zole.env "$@"; }

# Into a new folder, which it names in $release. The running site is not touched.
build_release() {
  mkdir -p "$releases"
  release=$(mktemp -d "$releases/$(date -u +%Y%m%d-%H%M)-XXX")
  chmod 755 "$release"
  python3 -m venv "$release" &&
    "$release/bin/pip" install --quiet --disable-pip-version-check \
      --constraint "$checkout/requirements/site.txt" "$checkout"
}

use_release() { ln -sfn "$1" "$current.new" && mv -T "$current.new" "$current"; }

system_files=(
  "$units/zole@.service"
  "$units/zole-backup.service"
  "$units/zole-backup.timer"
  "$root/usr/local/bin/zole"
  "$root/etc/systemd/journald.conf.d/zole.conf"
)

write_system_files() {
  install -m 644 -D -t "$units" "$checkout"/deploy/*.service "$checkout"/deploy/*.timer &&
    install -m 755 -D "$checkout/deploy/zole" "$root/usr/local/bin/zole" &&
    install -m 644 -D "$checkout/deploy/journald.conf" \
      "$root/etc/systemd/journald.conf.d/zole.conf" &&
    systemctl daemon-reload &&
    systemctl restart systemd-journald
}

write_nginx_site() {
  local lines
  lines=$(ports | sed 's/.*/    server 127.0.0.1:& fail_timeout=2s;\\n/' | tr -d '\n')
  sed -e "s/zole\.example\.org/$(site_name)/g" -e '/server 127.0.0.1:8002 /d' \
    -e "s/.*server 127.0.0.1:8001 .*/${lines%\\n}/" "$checkout/deploy/nginx.conf" >"$nginx_site" &&
    reload_nginx
}

reload_nginx() { nginx -t -q && systemctl reload-or-restart nginx; }

# Every process comes up, and draws the main pages.
check_site() {
  local port page deadline=$((SECONDS + 180))
  local ask=(curl --silent --fail --max-time 30 --noproxy '*' --output /dev/null)
  for port in $(ports); do
    until "${ask[@]}" "http://127.0.0.1:$port/healthz"; do
      if ((SECONDS > deadline)) || ! systemctl is-active --quiet "zole@$port"; then
        say "The server on port $port did not start."
        return 1
      fi
      sleep 0.5
    done
    for page in / /lobby/ /ratings/ /tournaments/ /accounts/login/; do
      "${ask[@]}" -H "Host: $(site_name)" -H "X-Forwarded-Proto: https" \
        -H "X-Forwarded-For: 127.0.0.1" "http://127.0.0.1:$port$page" || {
        say "The page $page does not open."
        return 1
      }
    done
  done
}

show_log() { journalctl --unit 'zole@*' --lines 30 --no-pager --output cat || true; }
