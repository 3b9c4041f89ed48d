# One image for all commands: docker build -t kwhen . && docker run --rm kwhen --help
FROM node:22-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build:executable

# It has the C and C++ libraries that the executable needs, and no shell.
FROM gcr.io/distroless/cc-debian12
COPY --from=build /src/release/kwhen /usr/local/bin/
# A number, so that Kubernetes can check `runAsNonRoot`.
USER 65532:65532
WORKDIR /work
ENTRYPOINT ["/usr/local/bin/kwhen"]
