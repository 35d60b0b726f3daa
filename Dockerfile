FROM python:3.14-slim

WORKDIR /src
COPY . .
RUN pip install --no-cache-dir .

# A new volume mounted at /archive takes this folder's owner.
RUN useradd --create-home --uid 1000 letterbook && install -d -o letterbook -g letterbook /archive
USER letterbook
WORKDIR /home/letterbook
ENV LETTERBOOK_ARCHIVE=/archive PYTHONUNBUFFERED=1

EXPOSE 8501
ENTRYPOINT ["letterbook"]
CMD ["--help"]
