info:
  description: How far a painting lies from an artist's known works, and why.
  title: Brushprint
  version: 0.2.0
security:
- key: []
- {}
paths:
  /v1/score:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: format
        description: The result itself, a Linked Art object or IIIF annotations.
        schema:
          type: string
          default: json
          enum:
          - json
          - linked-art
          - annotation
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Score'
            application/ld+json:
              schema:
                type: object
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Score one picture, uploaded or named by its URL.
      tags:
      - scoring
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
          application/json:
            schema:
              type: object
              properties:
                url:
                  type: string
                  description: An image, info.json or IIIF manifest.
              required:
              - url
  /v1/score/batch:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  results:
                    type: array
                    items:
                      oneOf:
                      - $ref: '#/components/schemas/Score'
                      - type: object
                        properties:
                          error:
                            $ref: '#/components/schemas/Problem'
                        required:
                        - error
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: 'Score many pictures: a result or an `error` for each, in order.'
      tags:
      - scoring
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: array
                  items:
                    type: string
                    format: binary
              required:
              - image
              additionalProperties: false
  /v1/score/together:
    post:
      parameters:
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Together'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Give one verdict for several photographs of one object.
      tags:
      - scoring
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: array
                  items:
                    type: string
                    format: binary
              required:
              - image
              additionalProperties: false
  /v1/features:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Features'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Measure the paper's 54 tight-frame statistics, at the picture's own size.
      tags:
      - evidence
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/heatmap:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: format
        description: A grid of numbers, or a PNG of the picture under it.
        schema:
          type: string
          default: grid
          enum:
          - grid
          - overlay
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Heatmap'
            image/png:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Show which parts of a picture speak for and against the artist.
      tags:
      - evidence
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/report:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: title
        description: The work's title, for the heading.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: model_id
        description: The `model.id` of a verdict. If another is now served, 409.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: prior
        description: The probability, on other grounds, that the work is the artist's.
        schema:
          default: null
          type:
          - string
          - 'null'
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            text/html:
              schema:
                type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Write a self-contained page for the object's file, to print on A4.
      tags:
      - evidence
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/styles:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Styles'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Rank the styles of a picture, best first.
      tags:
      - styles
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/attribute:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Painters'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Rank the painters whom a model knows, best first, with the probability of none of them.
      tags:
      - painters
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/search:
    get:
      parameters:
      - in: query
        name: text
        description: A number, file name, title or artist, or what the pictures show.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: style
        description: A style's name, such as `impressionism`.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: limit
        description: Results on a page.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Results to skip; `next_offset` gives the next page.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: thumbnails
        description: Fill in each result's `thumbnail`.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: like_id
        description: A result's `id`, to find its neighbours.
        schema:
          type:
          - integer
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Search by words, by style, by a picture in the collection, or by several at once.
      tags:
      - search
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: text
        description: A number, file name, title or artist, or what the pictures show.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: style
        description: A style's name, such as `impressionism`.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      - in: query
        name: limit
        description: Results on a page.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        description: Results to skip; `next_offset` gives the next page.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 10000
        required: false
      - in: query
        name: thumbnails
        description: Fill in each result's `thumbnail`.
        schema:
          type: boolean
          default: false
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matches'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Search for pictures like this one, pushed toward any words or style given.
      tags:
      - search
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/collection/{id}:
    get:
      parameters: []
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CollectionRecord'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Give the picture's caption and thumbnail.
      tags:
      - collection
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/collection/{id}/score:
    get:
      parameters:
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Score'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Score the file that was indexed, as `/v1/score` would.
      tags:
      - collection
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/collection/{id}/preview:
    get:
      parameters: []
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Show the file as an upright sRGB JPEG, 1,200 pixels long at most.
      tags:
      - collection
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/collection/{id}/file:
    get:
      parameters: []
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Give the file that was indexed, byte for byte.
      tags:
      - collection
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/examine:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: model
        description: A name from /v1/models. Without it, the default model.
        schema:
          type:
          - string
          - 'null'
          default: null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Examination'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Give the score, chart, heat map, painters, styles, similar works and a preview at once.
      tags:
      - viewer
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/preview:
    post:
      parameters:
      - in: query
        name: region
        description: '`x,y,width,height` in pixels of the upright picture. Without it, the painted area
          where that is clear, or else the whole.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+,\d+,\d+,\d+$
        required: false
      - in: query
        name: corners
        description: '`x1,y1,x2,y2,x3,y3,x4,y4`, clockwise from the work''s top left corner, in place
          of `region` for a work seen at an angle.'
        schema:
          default: null
          type:
          - string
          - 'null'
          pattern: ^\d+(,\d+){7}$
        required: false
      - in: query
        name: size
        description: Pixels on the long side, at most.
        schema:
          type: integer
          default: 1600
          minimum: 16
          maximum: 4096
        required: false
      - in: query
        name: quality
        description: Of the JPEG.
        schema:
          type: integer
          default: 85
          minimum: 1
          maximum: 100
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: 'Show any picture as the models see it: an upright sRGB JPEG.'
      description: The header `Picture-Size`, such as `4000x3000`, is that of the whole upright picture.
      tags:
      - viewer
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
              required:
              - image
              additionalProperties: false
          application/octet-stream:
            schema:
              type: string
              format: binary
  /v1/models:
    get:
      parameters: []
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the models, the limits and the formats, and say whether there is an index.
      tags:
      - models
  /v1/models/{name}:
    get:
      parameters: []
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_CONTENT'
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Show a model's card. An artist's has `known_distances`, out of fold, by kind of work.
      tags:
      - models
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /healthz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Say that a worker is alive.
      tags:
      - probes
  /readyz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: 'Say that every route can answer: the models, any index, and room for an upload.'
      tags:
      - probes
  /metrics:
    get:
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Give Prometheus metrics, summed over the workers.
      tags:
      - probes
tags:
- name: scoring
  description: How far a picture lies from an artist's known works.
- name: evidence
  description: What lies behind a verdict.
- name: styles
  description: The style of a picture.
- name: painters
  description: The likeliest painters of a picture.
- name: search
  description: Search a collection by words, style or example.
- name: collection
  description: One picture of the collection, by the `id` that search gives.
- name: viewer
  description: For the web page and other viewers.
- name: models
  description: The models being served, and the service's limits.
- name: probes
  description: Health and metrics; no key is needed.
openapi: 3.1.0
components:
  schemas:
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        request_id:
          type:
          - string
          - 'null'
      required:
      - detail
      - request_id
      - status
      - title
      - type
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total:
          type: integer
          description: Total number of items.
        total_pages:
          type: integer
          description: Total number of pages.
        first_page:
          type: integer
          description: First available page number.
        last_page:
          type: integer
          description: Last available page number.
        page:
          type: integer
          description: Current page number.
        previous_page:
          type: integer
          description: Previous page number.
        next_page:
          type: integer
          description: Next page number.
      additionalProperties: false
    Contribution:
      type: object
      properties:
        feature:
          type: string
        description:
          type: string
        value:
          type: number
        scale:
          type: number
        center:
          type: number
        deviation:
          type: number
        share:
          type: number
      required:
      - center
      - description
      - deviation
      - feature
      - scale
      - share
      - value
      additionalProperties: false
    Standing:
      type: object
      properties:
        own_works_farther:
          type: number
        rivals_nearer:
          type: object
          additionalProperties:
            type: number
      required:
      - own_works_farther
      - rivals_nearer
      additionalProperties: false
    Evidence:
      type: object
      properties:
        likelihood_ratio:
          type: number
        interval:
          type: array
          items:
            type: number
        words:
          type: string
      required:
      - interval
      - likelihood_ratio
      - words
      additionalProperties: false
    Caution:
      type: object
      properties:
        code:
          type: string
        text:
          type: string
      required:
      - code
      - text
      additionalProperties: false
    Recognised:
      type: object
      properties:
        kind:
          type: string
        artist:
          type: string
        title:
          type: string
        year:
          type:
          - integer
          - 'null'
        catalogue:
          type: string
        thumbnail:
          type:
          - string
          - 'null'
        relation:
          type: string
          enum:
          - same_object
          - same_composition
      required:
      - artist
      - catalogue
      - kind
      - relation
      - thumbnail
      - title
      - year
      additionalProperties: false
    Accuracy:
      type: object
      properties:
        accuracy:
          type: number
        balanced_accuracy:
          type: number
        majority_baseline:
          type: number
        works:
          type: integer
        validation:
          type: string
      required:
      - accuracy
      - balanced_accuracy
      - majority_baseline
      - validation
      - works
      additionalProperties: false
    ModelInfo:
      type: object
      properties:
        name:
          type: string
        method:
          type: string
        id:
          type: string
        validated:
          $ref: '#/components/schemas/Accuracy'
      required:
      - id
      - method
      - name
      - validated
      additionalProperties: false
    Neighbour:
      type: object
      properties:
        kind:
          type: string
        artist:
          type: string
        title:
          type: string
        year:
          type:
          - integer
          - 'null'
        catalogue:
          type: string
        thumbnail:
          type:
          - string
          - 'null'
        likeness:
          type: number
      required:
      - artist
      - catalogue
      - kind
      - likeness
      - thumbnail
      - title
      - year
      additionalProperties: false
    ImageInfo:
      type: object
      properties:
        sha256:
          type: string
        width:
          type: integer
        height:
          type: integer
        format:
          type: string
        depth:
          type: integer
        profile:
          type:
          - string
          - 'null'
      required:
      - depth
      - format
      - height
      - profile
      - sha256
      - width
      additionalProperties: false
    Region:
      type: object
      properties:
        x:
          type: integer
        y:
          type: integer
        width:
          type: integer
        height:
          type: integer
      required:
      - height
      - width
      - x
      - y
      additionalProperties: false
    Score:
      type: object
      properties:
        verdict:
          type: string
          enum:
          - consistent
          - inconsistent
        artist:
          type: string
        distance:
          type: number
        threshold:
          type: number
        borderline:
          type: boolean
        contributions:
          type: array
          items:
            $ref: '#/components/schemas/Contribution'
        standing:
          $ref: '#/components/schemas/Standing'
        evidence:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Evidence'
        cautions:
          type: array
          items:
            $ref: '#/components/schemas/Caution'
        known_work:
          anyOf:
          - $ref: '#/components/schemas/Recognised'
          - type: 'null'
        model:
          $ref: '#/components/schemas/ModelInfo'
        nearest:
          type: array
          items:
            $ref: '#/components/schemas/Neighbour'
        image:
          $ref: '#/components/schemas/ImageInfo'
        region:
          $ref: '#/components/schemas/Region'
        corners:
          type: array
          items:
            type: array
            items:
              type: integer
      required:
      - artist
      - borderline
      - cautions
      - contributions
      - corners
      - distance
      - evidence
      - image
      - known_work
      - model
      - nearest
      - region
      - standing
      - threshold
      - verdict
      additionalProperties: false
    Disagreement:
      type: object
      properties:
        nearest:
          type: number
        farthest:
          type: number
        spread:
          type: number
        consistent:
          type: integer
        inconsistent:
          type: integer
      required:
      - consistent
      - farthest
      - inconsistent
      - nearest
      - spread
      additionalProperties: false
    Together:
      type: object
      properties:
        verdict:
          type: string
          enum:
          - consistent
          - inconsistent
        artist:
          type: string
        distance:
          type: number
        threshold:
          type: number
        borderline:
          type: boolean
        contributions:
          type: array
          items:
            $ref: '#/components/schemas/Contribution'
        standing:
          $ref: '#/components/schemas/Standing'
        evidence:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Evidence'
        cautions:
          type: array
          items:
            $ref: '#/components/schemas/Caution'
        known_work:
          anyOf:
          - $ref: '#/components/schemas/Recognised'
          - type: 'null'
        model:
          $ref: '#/components/schemas/ModelInfo'
        disagreement:
          $ref: '#/components/schemas/Disagreement'
        photographs:
          type: array
          items:
            $ref: '#/components/schemas/Score'
      required:
      - artist
      - borderline
      - cautions
      - contributions
      - disagreement
      - distance
      - evidence
      - known_work
      - model
      - photographs
      - standing
      - threshold
      - verdict
      additionalProperties: false
    Features:
      type: object
      properties:
        features:
          type: object
          additionalProperties:
            type: number
      required:
      - features
      additionalProperties: false
    Heatmap:
      type: object
      properties:
        grid:
          type: array
          items:
            type: array
            items:
              type: number
        region:
          $ref: '#/components/schemas/Region'
        corners:
          type: array
          items:
            type: array
            items:
              type: integer
        model:
          $ref: '#/components/schemas/ModelInfo'
        image:
          $ref: '#/components/schemas/ImageInfo'
      required:
      - corners
      - grid
      - image
      - model
      - region
      additionalProperties: false
    Confidence:
      type: object
      properties:
        name:
          type: string
        score:
          type: number
      required:
      - name
      - score
      additionalProperties: false
    Untrained:
      type: object
      properties:
        flickr:
          type: array
          items:
            $ref: '#/components/schemas/Confidence'
        ava:
          type: array
          items:
            $ref: '#/components/schemas/Confidence'
      required:
      - ava
      - flickr
      additionalProperties: false
    Identity:
      type: object
      properties:
        name:
          type: string
        method:
          type: string
        id:
          type: string
      required:
      - id
      - method
      - name
      additionalProperties: false
    Styles:
      type: object
      properties:
        styles:
          type: array
          items:
            $ref: '#/components/schemas/Confidence'
        artwork:
          type: number
        untrained:
          $ref: '#/components/schemas/Untrained'
        content:
          type: array
          items:
            $ref: '#/components/schemas/Confidence'
        model:
          $ref: '#/components/schemas/Identity'
        image:
          $ref: '#/components/schemas/ImageInfo'
        region:
          $ref: '#/components/schemas/Region'
        corners:
          type: array
          items:
            type: array
            items:
              type: integer
      required:
      - artwork
      - content
      - corners
      - image
      - model
      - region
      - styles
      - untrained
      additionalProperties: false
    Painter:
      type: object
      properties:
        name:
          type: string
        label:
          type: string
        probability:
          type: number
      required:
      - label
      - name
      - probability
      additionalProperties: false
    Painters:
      type: object
      properties:
        painters:
          type: array
          items:
            $ref: '#/components/schemas/Painter'
        unknown:
          type: number
        no_painter:
          type:
          - string
          - 'null'
        model:
          $ref: '#/components/schemas/Identity'
        image:
          $ref: '#/components/schemas/ImageInfo'
        region:
          $ref: '#/components/schemas/Region'
        corners:
          type: array
          items:
            type: array
            items:
              type: integer
      required:
      - corners
      - image
      - model
      - no_painter
      - painters
      - region
      - unknown
      additionalProperties: false
    Match:
      type: object
      properties:
        id:
          type: integer
        path:
          type: string
        title:
          type: string
        artists:
          type: array
          items:
            type: string
        numbers:
          type: array
          items:
            type: string
        tags:
          type: array
          items:
            type: string
        style:
          type: string
        checked:
          type: boolean
        score:
          type: number
        match:
          type: string
          enum:
          - exact
          - caption
          - picture
          - none
        duplicate:
          type: boolean
        thumbnail:
          type:
          - string
          - 'null'
      required:
      - artists
      - checked
      - duplicate
      - id
      - match
      - numbers
      - path
      - score
      - style
      - tags
      - thumbnail
      - title
      additionalProperties: false
    Matches:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        limit:
          type: integer
        offset:
          type: integer
        next_offset:
          type:
          - integer
          - 'null'
        matches:
          type:
          - integer
          - 'null'
      required:
      - limit
      - matches
      - next_offset
      - offset
      - results
      additionalProperties: false
    CollectionRecord:
      type: object
      properties:
        id:
          type: integer
        path:
          type: string
        title:
          type: string
        artists:
          type: array
          items:
            type: string
        numbers:
          type: array
          items:
            type: string
        tags:
          type: array
          items:
            type: string
        style:
          type: string
        checked:
          type: boolean
        thumbnail:
          type:
          - string
          - 'null'
      required:
      - artists
      - checked
      - id
      - numbers
      - path
      - style
      - tags
      - thumbnail
      - title
      additionalProperties: false
    Finding:
      type: object
      properties:
        aspect:
          type: string
        rivals:
          type: string
        departure:
          type: number
        words:
          type: string
      required:
      - aspect
      - departure
      - rivals
      - words
      additionalProperties: false
    Examination:
      type: object
      properties:
        score:
          $ref: '#/components/schemas/Score'
        artist_label:
          type: string
        artist_labels:
          type: object
          additionalProperties:
            type: string
        measures:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        chart:
          type: string
        heatmap:
          $ref: '#/components/schemas/Heatmap'
        painters:
          anyOf:
          - $ref: '#/components/schemas/Painters'
          - type: 'null'
        styles:
          anyOf:
          - $ref: '#/components/schemas/Styles'
          - type: 'null'
        similar:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Match'
        preview:
          type: string
      required:
      - artist_label
      - artist_labels
      - chart
      - heatmap
      - measures
      - painters
      - preview
      - score
      - similar
      - styles
      additionalProperties: false
    ModelSummary:
      type: object
      properties:
        name:
          type: string
        method:
          type: string
        id:
          type: string
        artist:
          type:
          - string
          - 'null'
        artist_label:
          type:
          - string
          - 'null'
      required:
      - artist
      - artist_label
      - id
      - method
      - name
      additionalProperties: false
    Overview:
      type: object
      properties:
        models:
          type: array
          items:
            $ref: '#/components/schemas/ModelSummary'
        default:
          type: string
        limits:
          type: object
          additionalProperties:
            type: integer
        formats:
          type: array
          items:
            type: string
        picture_suffixes:
          type: array
          items:
            type: string
        system_folders:
          type: array
          items:
            type: string
        reading_revision:
          type: integer
        index:
          type: boolean
        index_styles:
          type: array
          items:
            type: string
      required:
      - default
      - formats
      - index
      - index_styles
      - limits
      - models
      - picture_suffixes
      - reading_revision
      - system_folders
      additionalProperties: false
  responses:
    UNPROCESSABLE_CONTENT:
      description: An error. `detail` names the cause and the remedy.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    DEFAULT_ERROR:
      description: An error. `detail` names the cause and the remedy.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    key:
      type: http
      scheme: bearer
