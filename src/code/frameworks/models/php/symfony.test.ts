import { expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const CONTROLLERS = {
  'src/Controller/Blog.php': `<?php namespace App; use Symfony\\Component\\Routing\\Attribute\\Route;
    abstract class Base { #[Route('/feed', methods: 'GET')] function feed() {} }
    #[Route('/blog', name: 'blog_')]
    class Blog extends Base {
      #[Route('/{id}', name: 'show', methods: ['GET', Request::METHOD_POST])]
      function show() { return $this->render('blog/show.html.twig'); }
      function leave() { return $this->redirectToRoute('blog_show'); }
    }
    #[Route('/ping')] class Ping { function __invoke() {} }`,
  'src/Controller/Old/Shop.php': `<?php namespace App; use Symfony\\Component\\Routing\\Annotation\\Route;
    class Shop {
      /**
       * Mail me@example.org.
       * @Route(
       *   "/cart", name="cart", requirements={"id": "\\d+"}, methods={"PUT"}
       * )
       */
      function cart() {}
    }`,
  'templates/blog/show.html.twig': 'Post',
};

test('routes come from attributes and annotations, and have names', async () => {
  const graph = await indexed(CONTROLLERS);
  expect(routesOf(graph)).toEqual([
    'ANY /ping Ping.__invoke',
    'GET /blog/feed Base.feed',
    'GET /blog/{id} Blog.show',
    'POST /blog/{id} Blog.show',
    'PUT /cart Shop.cart',
  ]);
  expect(crossingsOf(graph, 'Blog.leave')).toEqual(['request GET /blog/{id}']);
  expect(crossingsOf(graph, 'Blog.show')).toEqual(['renders templates/blog/show.html.twig']);
});

test('YAML adds routes, and gives folders their prefixes', async () => {
  const yaml = `all: { resource: ../src/Controller/, prefix: /en }
old: { resource: { path: ../src/Controller/Old/ }, prefix: /old }
leave: { path: /bye, controller: 'App\\Blog::leave', methods: GET|HEAD }`;
  const graph = await refreshed({ ...CONTROLLERS, 'config/routes.yaml': '' }, { 'config/routes.yaml': yaml });
  expect(routesOf(graph).filter((route) => !route.includes('/en/blog'))).toEqual([
    'ANY /en/ping Ping.__invoke',
    'GET /bye Blog.leave',
    'HEAD /bye Blog.leave',
    'PUT /old/cart Shop.cart',
  ]);
});

const APPLICATION = `<?php use Doctrine\\ORM\\Mapping as ORM;
  #[ORM\\Entity(repositoryClass: Posts::class)] #[ORM\\Table(name: 'blog_posts')]
  class Post { #[ORM\\Column] private $publishedAt; #[ORM\\ManyToOne] private UserAccount $author; }
  /** @ORM\\Entity */
  class UserAccount { /** @ORM\\Column(name="login") */ private $name; }
  class Posts extends Doctrine\\ORM\\EntityRepository { function __construct($all) { parent::__construct($all, Post::class); } }
  class Sent {}
  #[Symfony\\Component\\Messenger\\Attribute\\AsMessageHandler] class Deliver { function __invoke(Sent $sent) {} }
  class Events { const SAVED = 'post.saved'; }
  class Audit { static function getSubscribedEvents() { return [Events::SAVED => [['log', 1]]]; } function log() {} }`;

test.each([
  [
    "$posts->findOneBy(['publishedAt' => 1, 'author' => 1])",
    ['reads blog_posts', 'reads blog_posts.author_id', 'reads blog_posts.published_at'],
  ],
  ['$em->getRepository(UserAccount::class)->findByName(1)', ['reads user_account', 'reads user_account.login']],
  ['$em->remove($posts->find(1))', ['reads blog_posts', 'writes blog_posts']],
  ['$em->persist(new UserAccount)', ['writes user_account']],
  ["$query->from(Post::class, 'p')", ['reads blog_posts']],
  ['$bus->dispatch(new Sent)', ['event Sent Deliver.__invoke']],
  ['$events->dispatch($event, Events::SAVED)', ['event post.saved Audit.log']],
])('%s', async (code, expected) => {
  const graph = await indexed({ 'all.php': APPLICATION, 'f.php': `<?php function f(Posts $posts) { ${code}; }` });
  expect(crossingsOf(graph, 'f')).toEqual(expected);
});
