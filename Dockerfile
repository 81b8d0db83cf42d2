FROM debian:12-slim AS build
COPY . /src
RUN /src/scripts/package && mkdir /out && tar -xzf /src/dist/*.tar.gz -C /out --strip-components=1

FROM debian:12-slim
COPY --from=build /out /opt/check-docs
# git is for --upstream and libcurl for --online. A mounted repository belongs to the host's user, so all are trusted.
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git libcurl4 \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system --add safe.directory '*' \
    && ln -s /opt/check-docs/check-docs /usr/local/bin/check-docs \
    && useradd --create-home --uid 10001 auditor
USER 10001
WORKDIR /repo
ENTRYPOINT ["check-docs"]
