import { describe, expect, it } from 'vitest';
import { csvLayer, FLIP_X, loadFolder, loadTmx, sheet, tmj, tmx } from './tiled-fixtures.ts';

describe('properties', () => {
  const expected = {
    name: ' 007 ',
    poem: 'one\n<two>',
    level: -3,
    speed: 1.5e-3,
    open: false,
    glow: '#80ff0000',
    song: 'sound/a b.ogg',
    target: 7,
    loot: { gold: 5, map: 'x.tmx', inner: { keys: [true] } },
    list: [1, ['a'], {}],
    ['__proto__']: 'harmless',
  };

  it('keep their types in XML', async () => {
    const body = `<properties>
      <property name="name" value=" 007 "/><property name="poem">one\r\n&lt;two></property>
      <property name="level" type="int" value="-3"/><property name="speed" type="float" value="1.5e-03"/>
      <property name="open" type="bool" value="false"/><property name="glow" type="color" value="#80ff0000"/>
      <property name="song" type="file" value="../sound/a b.ogg"/><property name="target" type="object" value="7"/>
      <property name="loot" type="class"><properties>
        <property name="gold" type="int" value="5"/><property name="map" type="file" value="x.tmx"/>
        <property name="inner" type="class"><properties>
          <property name="keys" type="list"><item type="bool" value="true"/></property>
        </properties></property>
      </properties></property>
      <property name="list" type="list">
        <item type="int" value="1"/><item type="list"><item value="a"/></item><item type="class"/>
      </property>
      <property name="__proto__" value="harmless"/></properties>`;
    expect((await loadFolder({ 'maps/a.tmx': tmx(body) })).properties).toEqual(expected);
  });

  it('keep their types in JSON', async () => {
    const typed = (type: string, value: unknown) => ({ type, value });
    const properties = Object.entries({
      ...Object.fromEntries(Object.entries(expected).map(([name, value]) => [name, { value }])),
      song: typed('file', '../sound/a b.ogg'),
      loot: typed('class', { gold: 5, map: 'x.tmx', inner: { keys: [typed('bool', true)] } }),
      list: typed('list', [typed('int', 1), typed('list', [typed('string', 'a')]), typed('class', {})]),
    }).map(([name, property]) => ({ name, ...property }));
    expect((await loadFolder({ 'maps/a.tmj': tmj({ properties }) })).properties).toEqual(expected);
  });

  it('are read from JSON before Tiled 1.2', async () => {
    const tileset = {
      ...{ firstgid: 1, image: 'a.png', imagewidth: 32, imageheight: 16, tilewidth: 16, tileheight: 16 },
      tiles: { 0: { type: 'water', animation: [{ tileid: 1, duration: 50 }] } },
      tileproperties: { 1: { cost: '2' } },
      tilepropertytypes: { 1: { cost: 'int' } },
    };
    const content = { type: undefined, layers: [], tilesets: [tileset], properties: { a: '1', constructor: 'b' } };
    const map = await loadFolder({ 'a.json': tmj(content) });
    expect(map.properties).toEqual({ a: '1', constructor: 'b' });
    expect(map.tile(1)).toMatchObject({ type: 'water', animation: [{ id: 1, duration: 50 }] });
    expect(map.tile(2).properties).toEqual({ cost: 2 });
  });
});

it('groups pass their settings down, and layers stay in file order', async () => {
  const map = await loadTmx(`${sheet()}<objectgroup name="below"/>
    <group name="outer" opacity="0.5" offsetx="4" parallaxx="0.5" tintcolor="#ff8000">
      <group name="inner" visible="0" offsety="-2">
        ${csvLayer('deep', [1, 0, 0, 0, 0, 0], { opacity: 0.5, offsetx: 1, parallaxx: 3, tintcolor: '#80808080' })}
      </group>
      <imagelayer name="sky" x="5" repeatx="1"><image source="sky.png" trans="FF00FF"/></imagelayer>
    </group><novelty/>${csvLayer('top', [0, 0, 0, 0, 0, 0])}`);
  expect(map.layers.map((layer) => layer.kind)).toEqual(['objects', 'group', 'tiles']);
  expect(map.tileLayers).toMatchObject([
    {
      ...{ name: 'deep', groups: ['outer', 'inner'], visible: false, opacity: 0.25, tint: '#80400080' },
      ...{ offset: { x: 5, y: -2 }, parallax: { x: 1.5, y: 1 } },
    },
    { name: 'top', groups: [], visible: true, opacity: 1, tint: undefined },
  ]);
  expect(map.imageLayers).toMatchObject([
    {
      offset: { x: 9, y: 0 },
      repeatX: true,
      repeatY: false,
      image: { source: 'sky.png', transparentColor: '#ff00ff' },
    },
  ]);
});

it('finds a tile on a sheet with a margin and spacing, and in a collection with gaps', async () => {
  const map = await loadTmx(`<tileset firstgid="20" name="things" tilecount="2">
      <tile id="9" class="tree" x="3" y="4" width="5" height="6"><image source="all.png" width="99" height="99"/></tile>
      <tile id="2"><image format="gif" width="7" height="8"><data encoding="base64"> AAAA </data></image></tile>
    </tileset>${sheet('', { margin: 1, spacing: 2, tileheight: 10 })}`);
  expect(map.tile(FLIP_X + 5)).toMatchObject({ id: 4, corner: { x: 19, y: 13 }, width: 16, height: 10 });
  expect(map.tile(29)).toMatchObject({ type: 'tree', corner: { x: 3, y: 4 }, width: 5, height: 6 });
  expect(map.tile(22)).toMatchObject({ image: { source: 'data:image/gif;base64,AAAA' }, width: 7, height: 8 });
  expect([0, 7, 21, 30].map(map.tile)).toEqual([undefined, undefined, undefined, undefined]);
});

it('reads each shape of object', async () => {
  const map = await loadTmx(`<objectgroup>
    <object id="1" class="door" x="1.5" y="-2" width="3" height="4" rotation="45" visible="0"/>
    <object><ellipse/></object><object><capsule/></object><object><point/></object>
    <object><polygon points="0,0  1.5,-2 3e1,4"/></object><object><polyline points="0,0 1,1"/></object>
    <object><text color="#80112233" bold="1" halign="right"> a &amp; b</text></object></objectgroup>`);
  expect(map.objectLayers[0].objects).toMatchObject([
    { id: 1, type: 'door', shape: 'rectangle', x: 1.5, y: -2, width: 3, height: 4, rotation: 45, visible: false },
    ...['ellipse', 'capsule', 'point'].map((shape) => ({ shape })),
    { shape: 'polygon', points: [{ x: 0 }, { x: 1.5, y: -2 }, { x: 30, y: 4 }] },
    { shape: 'polyline' },
    { shape: 'text', text: { text: ' a & b', color: '#11223380', bold: true, align: 'right', pixelSize: 16 } },
  ]);
});

describe('templates', () => {
  const property = (name: string, value: string) => `<property name="${name}" value="${value}"/>`;
  const files = {
    'sets/things.tsx': sheet(`<tile id="2" type="chest"><properties>
      ${['a', 'b', 'c'].map((name) => property(name, 'tile')).join('')}</properties></tile>`),
    'kit/chest.tj': {
      tileset: { firstgid: 1, source: '../sets/things.tsx' },
      object: { name: 'loot', gid: FLIP_X + 3, rotation: 90, properties: { b: 'template', c: 'template' } },
    },
  };
  const instances = `<objectgroup><object id="1" template="kit/chest.tj" x="5"/>
    <object id="2" template="kit/chest.tj" name="mine" gid="2" rotation="0" width="9"><properties>
    ${property('c', 'own')}</properties></object></objectgroup>`;

  it("are renumbered to the map's gids, and give way to an instance's own values", async () => {
    const map = await loadFolder({
      'a.tmx': tmx(`${sheet()}<tileset firstgid="50" source="./sets/things.tsx"/>${instances}`),
      ...files,
    });
    const [plain, changed] = map.objectLayers[0].objects;
    expect(plain).toMatchObject({
      id: 1,
      name: 'loot',
      type: 'chest',
      gid: 52,
      flipX: true,
      x: 5,
      rotation: 90,
      width: 16,
    });
    expect(plain.properties).toEqual({ a: 'tile', b: 'template', c: 'template' });
    expect(changed).toMatchObject({ name: 'mine', gid: 2, flipX: false, rotation: 0, width: 9 });
    expect(changed.properties).toEqual({ b: 'template', c: 'own' });
    expect(map.tilesets).toHaveLength(2);
  });

  it('bring a tileset that the map lacks', async () => {
    const map = await loadFolder({ 'a.tmx': tmx(sheet() + instances), ...files });
    const { gid } = map.objectLayers[0].objects[0];
    expect(gid).toBe(11);
    expect(map.tile(gid)).toMatchObject({ id: 2, type: 'chest', image: { source: 'sets/land.png' } });
  });
});

it("converts an object's position to tiles", async () => {
  const toTiles = async (orientation: string) =>
    (await loadTmx('', { orientation, tilewidth: 32 })).toTiles({ x: 64, y: 8 });
  expect(await toTiles('orthogonal')).toEqual({ x: 2, y: 0.5 });
  expect(await toTiles('isometric')).toEqual({ x: 4, y: 0.5 });
  await expect(toTiles('hexagonal')).rejects.toThrow('hexagonal maps are not supported');
});

it('loads a hexagonal map as data', async () => {
  const map = await loadTmx('', { orientation: 'hexagonal', staggeraxis: 'x', staggerindex: 'even', hexsidelength: 6 });
  expect(map.stagger).toEqual({ axis: 'x', index: 'even', hexSideLength: 6 });
});
