# Set CHECK_DOCS_IMAGE to an image built from check-docs' Dockerfile.
check-docs:
  image:
    name: $CHECK_DOCS_IMAGE
    entrypoint: [""]
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - >-
      check-docs --base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      --report gitlab=code-quality.json --report junit=check-docs.xml
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
      junit: check-docs.xml
