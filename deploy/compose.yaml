# Two replicas behind nginx, at http://localhost:8080/puzzled/
#   docker compose -f deploy/compose.yaml up --build
# Only this machine can reach it, unless PUZZLED_PUBLISH names another address and port, such as
# 0.0.0.0:8080. There is no authentication.
name: puzzled

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-replica: &replica
  <<: *confined
  build: ..
  environment:
    # Only nginx can reach a replica, from one of Docker's private ranges.
    PUZZLED_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  # The workers, their memory cap and the buffers follow these two.
  cpus: 2
  mem_limit: 2g
  pids_limit: 128
  stop_grace_period: 20s # a drain takes at most the deadline and 5 s more

services:
  puzzled-1: *replica
  puzzled-2: *replica

  nginx:
    <<: *confined
    image: nginx:stable
    user: "101:101"
    entrypoint: [sh, /deploy/start-nginx, /deploy/nginx.conf]
    volumes: [".:/deploy:ro"]
    tmpfs: ["/tmp:size=512m"]
    ports: ["${PUZZLED_PUBLISH:-127.0.0.1:8080}:8080"]
    # Not their health: one replica that cannot start must not keep nginx from the other.
    depends_on: [puzzled-1, puzzled-2]
