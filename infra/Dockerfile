# One image for every service. Build it from the repository's root: docker build -f infra/Dockerfile .
FROM node:24-alpine AS build
WORKDIR /source
COPY . .
# The package's "files" decide what ships, here as on npm.
RUN npm ci && npm pack --ignore-scripts && tar -xzf foyer-*.tgz && cp package-lock.json package/
RUN cd package && npm ci --omit=dev --ignore-scripts

FROM node:24-alpine
COPY --from=build /source/package /opt/foyer
WORKDIR /foyer
# A new volume takes this mode, and the containers' user is not known yet.
RUN mkdir -m 1777 data data/recordings
ENV NODE_ENV=production
USER node
EXPOSE 3000
ENTRYPOINT ["node", "/opt/foyer/dist/foyer.js"]
CMD ["up", "--host", "0.0.0.0", "--port", "3000"]
