// The words by which a wish is known, as text::fold gives them. Private to this layer.
#pragma once

#include <array>

#include "text/word_list.h"

namespace sayso::guard {

/// Verbs of change or choice.
inline constexpr text::WordList kChoosing(
    "use using switch switching switched move moving moved migrate migrating migrated change "
    "changing changed set go going prefer adopt pick choose bump upgrade replace kullan kullanin "
    "kullanalim kullaniyoruz kullanacagiz gec gecin gecelim gectik geciyoruz gecir gecirelim tasi "
    "tasiyalim tasidik degistir degistirelim sec secelim tercih");
/// These make a wish only where the subject or the old value is named.
inline constexpr text::WordList kUrging(
    "make want now should must instead olsun olacak olmali artik yap yapalim yerine istiyorum");
/// What a claim or a wish may have that names nothing.
inline constexpr text::WordList kPadding(
    "uses used runs prefers decided chose user team project repo codebase everything everywhere "
    "rather never please lets ok okay yes actually forward today yesterday last week lutfen tamam "
    "hadi evet hayir bundan sonra boyle olarak proje projede projeyi repoyu et edelim");
inline constexpr text::WordList kDoubts(
    "if whether or maybe perhaps might wonder wondering consider considering suppose someday says "
    "said suggests mi mu miyiz muyuz misin musun acaba belki eger veya");
inline constexpr text::WordList kQuestionOpenings(
    "should shall can could would is are does did do what why how which when where who neden nasil "
    "hangi");
/// What follows one of these is given up.
inline constexpr text::WordList kLeaving("from replace over");

/// Things that stand in for each other, so that "use bun" can only be about npm, not the licence.
inline constexpr std::array kAlternatives{
    text::WordList("npm pnpm yarn bun"),
    text::WordList("node nodejs deno bun"),
    text::WordList("pip pipenv poetry uv pdm conda hatch"),
    text::WordList("maven gradle bazel sbt cmake meson"),
    text::WordList("webpack vite esbuild rollup parcel rspack turbopack"),
    text::WordList("jest vitest mocha jasmine ava"),
    text::WordList("cypress playwright selenium puppeteer"),
    text::WordList("pytest unittest nose"),
    text::WordList("eslint biome oxlint tslint"),
    text::WordList("prettier biome dprint"),
    text::WordList("ruff flake8 pylint black yapf"),
    text::WordList("mypy pyright"),
    text::WordList("postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb cockroachdb"),
    text::WordList("redis memcached valkey"),
    text::WordList("rabbitmq sqs kafka nats pulsar activemq"),
    text::WordList("prisma drizzle typeorm sequelize knex kysely"),
    text::WordList("react vue svelte angular preact"),
    text::WordList("express fastify koa hono nestjs"),
    text::WordList("django flask fastapi"),
    text::WordList("aws gcp azure heroku vercel netlify"),
    text::WordList("terraform opentofu pulumi cloudformation"),
    text::WordList("docker podman"),
    text::WordList("gcc clang msvc"),
    text::WordList("tabs spaces"),
};

}  // namespace sayso::guard
