FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/umpire \
    && /opt/umpire/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/umpire /opt/umpire
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --create-home umpire \
    && install --directory --owner=umpire --group=umpire --mode=700 /data /secrets
ENV PATH=/opt/umpire/bin:$PATH PYTHONUNBUFFERED=1 UMPIRE_DATA=/data
USER umpire
WORKDIR /home/umpire
EXPOSE 8000
CMD ["umpire", "serve", "--demo", "--no-browser"]
