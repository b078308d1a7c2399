# Two replicas behind nginx, at http://localhost:8080/puzzled/
#   docker compose -f deploy/compose.yaml up --build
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
    entrypoint: [nginx, -e, stderr, -g, "daemon off;"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    tmpfs: ["/tmp:size=512m"]
    ports: ["8080:8080"]
    depends_on:
      puzzled-1: { condition: service_healthy }
      puzzled-2: { condition: service_healthy }
