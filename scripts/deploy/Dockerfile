# Build from the repository's root: docker build -f scripts/deploy/Dockerfile -t tenagain .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/tenagain && /opt/tenagain/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/tenagain /opt/tenagain
RUN useradd --system tenagain && install -d -o tenagain -m 700 /data
USER tenagain
ENV PATH=/opt/tenagain/bin:$PATH TENAGAIN_HOST=0.0.0.0 TENAGAIN_DATA=/data
VOLUME /data
EXPOSE 10010
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:10010/healthz')"]
ENTRYPOINT ["tenagain"]
CMD ["serve"]
