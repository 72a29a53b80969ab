doc: A glTF 2.0 document, without the buffers and images that it names.
prefix: Gltf
json: {case: camel, omit_empty: true} # glTF forbids empty arrays

# A property that has a default is optional, so that a file is saved with the keys that it had.
# Objects name each other by their index in one of the document's lists. Reals are doubles, as
# exporters write more digits than a float keeps.

enums:
  ComponentType:
    json: {number: true}
    values:
      {byte: 5120, unsigned_byte: 5121, short: 5122, unsigned_short: 5123, unsigned_int: 5125,
       float: 5126}
  AccessorType: [SCALAR, VEC2, VEC3, VEC4, MAT2, MAT3, MAT4]
  BufferTarget:
    json: {number: true}
    values: {array_buffer: 34962, element_array_buffer: 34963}
  Topology:
    json: {number: true}
    values: [points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan]
  Filter:
    json: {number: true}
    values:
      {nearest: 9728, linear: 9729, nearest_mipmap_nearest: 9984, linear_mipmap_nearest: 9985,
       nearest_mipmap_linear: 9986, linear_mipmap_linear: 9987}
  Wrap:
    json: {number: true}
    values: {repeat: 10497, clamp_to_edge: 33071, mirrored_repeat: 33648}
  AlphaMode: [OPAQUE, MASK, BLEND]
  Interpolation: [LINEAR, STEP, CUBICSPLINE]

structs:
  Vec3: {fields: {x: double, y: double, z: double}, json: {array: true}}
  Quaternion: {fields: {x: double, y: double, z: double, w: double}, json: {array: true}}
  Rgb: {fields: {r: double, g: double, b: double}, json: {array: true}}
  Rgba: {fields: {r: double, g: double, b: double, a: double}, json: {array: true}}

types:
  Matrix: array<double, 16>
  Attributes: map<string, uint32>
  Bound: {one_of: {integer: int64, real: double}}

  Property:
    abstract: true
    fields:
      extensions: map<string, Ref>
      extras: optional<Ref>
      unknown: {type: "map<string, Ref>", json: {rest: true}}
  Named: {extends: Property, abstract: true, fields: {name: optional<string>}}

  Document:
    extends: Property
    fields:
      asset: Asset
      extensions_used: list<string>
      extensions_required: list<string>
      scene: optional<uint32>
      scenes: list<Scene>
      nodes: list<Node>
      cameras: list<Camera>
      meshes: list<Mesh>
      skins: list<Skin>
      animations: list<Animation>
      materials: list<Material>
      textures: list<Texture>
      samplers: list<Sampler>
      images: list<Image>
      accessors: list<Accessor>
      buffer_views: list<BufferView>
      buffers: list<Buffer>
  Asset:
    extends: Property
    fields:
      version: string
      min_version: optional<string>
      generator: optional<string>
      copyright: optional<string>

  Scene: {extends: Named, fields: {nodes: list<uint32>}}
  Node:
    extends: Named
    fields:
      children: list<uint32>
      camera: optional<uint32>
      mesh: optional<uint32>
      skin: optional<uint32>
      matrix: {type: optional<Matrix>, doc: "Column by column, instead of the next three."}
      translation: optional<Vec3>
      rotation: {type: optional<Quaternion>, default: {w: 1}}
      scale: {type: optional<Vec3>, default: {x: 1, y: 1, z: 1}}
      weights: list<double>

  Camera: {extends: Named, abstract: true, json: {tag_key: type}}
  PerspectiveCamera: {extends: Camera, json: {tag: perspective}, fields: {perspective: Perspective}}
  OrthographicCamera:
    extends: Camera
    json: {tag: orthographic}
    fields: {orthographic: Orthographic}
  OtherCamera: {extends: Camera, json: {fallback: true}}
  Perspective:
    extends: Property
    fields: {aspect_ratio: optional<double>, yfov: double, znear: double, zfar: optional<double>}
  Orthographic:
    extends: Property
    fields: {xmag: double, ymag: double, znear: double, zfar: double}

  Mesh: {extends: Named, fields: {primitives: list<Primitive>, weights: list<double>}}
  Primitive:
    extends: Property
    fields:
      attributes: {type: Attributes, doc: "The accessors of POSITION, NORMAL and the like."}
      indices: optional<uint32>
      material: optional<uint32>
      mode: {type: optional<Topology>, default: triangles}
      targets: list<Attributes>
  Skin:
    extends: Named
    fields:
      joints: list<uint32>
      skeleton: optional<uint32>
      inverse_bind_matrices: optional<uint32>

  Animation: {extends: Named, fields: {channels: list<Channel>, samplers: list<AnimationSampler>}}
  Channel: {extends: Property, fields: {sampler: uint32, target: ChannelTarget}}
  ChannelTarget:
    extends: Property
    fields:
      node: optional<uint32>
      path: {type: string, doc: "translation, rotation, scale, weights, or an extension's."}
  AnimationSampler:
    extends: Property
    fields:
      input: uint32
      output: uint32
      interpolation: {type: optional<Interpolation>, default: LINEAR}

  Material:
    extends: Named
    fields:
      pbr_metallic_roughness: optional<MetallicRoughness>
      normal_texture: optional<NormalTextureInfo>
      occlusion_texture: optional<OcclusionTextureInfo>
      emissive_texture: optional<TextureInfo>
      emissive_factor: optional<Rgb>
      alpha_mode: {type: optional<AlphaMode>, default: OPAQUE}
      alpha_cutoff: {type: optional<double>, default: 0.5}
      double_sided: optional<bool>
  MetallicRoughness:
    extends: Property
    fields:
      base_color_factor: {type: optional<Rgba>, default: {r: 1, g: 1, b: 1, a: 1}}
      base_color_texture: optional<TextureInfo>
      metallic_factor: {type: optional<double>, default: 1}
      roughness_factor: {type: optional<double>, default: 1}
      metallic_roughness_texture: optional<TextureInfo>
  TextureInfo: {extends: Property, fields: {index: uint32, tex_coord: optional<uint32>}}
  NormalTextureInfo:
    extends: TextureInfo
    fields:
      scale: {type: optional<double>, default: 1}
  OcclusionTextureInfo:
    extends: TextureInfo
    fields:
      strength: {type: optional<double>, default: 1}
  Texture: {extends: Named, fields: {sampler: optional<uint32>, source: optional<uint32>}}
  Sampler:
    extends: Named
    fields:
      mag_filter: optional<Filter>
      min_filter: optional<Filter>
      wrap_s: {type: optional<Wrap>, default: repeat}
      wrap_t: {type: optional<Wrap>, default: repeat}
  Image:
    extends: Named
    fields: {uri: optional<string>, mime_type: optional<string>, buffer_view: optional<uint32>}

  Accessor:
    extends: Named
    fields:
      buffer_view: optional<uint32>
      byte_offset: optional<uint64>
      component_type: ComponentType
      normalized: optional<bool>
      count: uint64
      type: AccessorType
      min: list<Bound>
      max: list<Bound>
      sparse: optional<Sparse>
  Sparse: {extends: Property, fields: {count: uint64, indices: SparseIndices, values: SparseValues}}
  SparseIndices:
    extends: Property
    fields: {buffer_view: uint32, byte_offset: optional<uint64>, component_type: ComponentType}
  SparseValues: {extends: Property, fields: {buffer_view: uint32, byte_offset: optional<uint64>}}
  BufferView:
    extends: Named
    fields:
      buffer: uint32
      byte_offset: optional<uint64>
      byte_length: uint64
      byte_stride: optional<uint8>
      target: optional<BufferTarget>
  Buffer: {extends: Named, fields: {uri: optional<string>, byte_length: uint64}}
