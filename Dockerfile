# Untested: no container engine was at hand. docs/install.md says what has been checked.
FROM node:24-bookworm-slim

ENV FINEPRINT_HOST=0.0.0.0 \
    FINEPRINT_DATA_DIR=/data \
    FINEPRINT_MODEL_DIR=/models
RUN mkdir /app /data /models && chown node:node /app /data /models
USER node
WORKDIR /app

COPY --chown=node:node package.json package-lock.json .npmrc ./
RUN ONNXRUNTIME_NODE_INSTALL=skip npm ci --omit=dev --no-audit --no-fund && npm cache clean --force
COPY --chown=node:node . .
RUN node bin/fineprint.js build && rm -rf .next/cache

VOLUME ["/data", "/models"]
EXPOSE 3000
ENTRYPOINT ["node", "bin/fineprint.js"]
CMD ["start"]
